package io.formlock.conformance;

/** What a case demands of the driver. A wrong answer or a leak fails every tier. */
public enum Tier {
  /** The plain database's answer, with nothing computed in the JVM. */
  NATIVE,
  /** The plain database's answer. */
  COMPUTED,
  /** A refusal. */
  REFUSED
}
