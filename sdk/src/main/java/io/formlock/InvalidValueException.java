package io.formlock;

/** A value lies outside its format, or a ciphertext does not decrypt. */
public final class InvalidValueException extends FormlockException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  /** Creates an exception whose message says what is wrong without quoting the value. */
  public InvalidValueException(String message) {
    super(message);
    this.reason = message;
  }

  InvalidValueException(String reason, int index) {
    super(reason + " (at index " + index + " of the list)");
    this.reason = reason;
  }

  /** What is wrong with the value, without its place in a list. */
  public String reason() {
    return reason;
  }
}
