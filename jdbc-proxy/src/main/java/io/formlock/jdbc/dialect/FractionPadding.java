package io.formlock.jdbc.dialect;

/** How a driver's {@code getString} pads the fraction of a timestamp's second. */
public enum FractionPadding {
  NONE,
  /** To the column's scale; a whole second has no fraction. */
  TO_SCALE,
  /** To six digits; a whole second has as many zeros as the column's scale. */
  TO_MICROSECONDS
}
