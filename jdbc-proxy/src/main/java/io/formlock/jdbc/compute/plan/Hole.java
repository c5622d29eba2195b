package io.formlock.jdbc.compute.plan;

import java.util.function.Supplier;

/** SQL that works on ciphertext, and so is put into a piece only after that has been planned. */
public sealed interface Hole {
  /** What {@code explain} shows in its place. */
  String description();

  /** SQL that is the same in every execution. */
  record Fixed(Supplier<String> sql) implements Hole {
    @Override
    public String description() {
      return sql.get();
    }
  }

  /** The test for what a probe found. */
  record Found(Probe probe) implements Hole {
    @Override
    public String description() {
      return "("
          + (probe.negated ? "NOT " : "")
          + (probe.names.isEmpty()
              ? "<true or false>"
              : String.join(", ", probe.names) + " IN (<the values found>)")
          + ")";
    }
  }

  /** The test for all the values that a probe read. */
  record Seen(Probe probe) implements Hole {
    @Override
    public String description() {
      return "(<it has one of the values read>)";
    }
  }

  /** The sum of the checksums of the rows that a probe read. */
  record Sum(Probe probe) implements Hole {
    @Override
    public String description() {
      return "<their checksum>";
    }
  }

  /** The test for the chosen rows, and that they are unchanged. */
  record Chosen(Probe probe) implements Hole {
    @Override
    public String description() {
      return new Found(probe).description();
    }
  }
}
