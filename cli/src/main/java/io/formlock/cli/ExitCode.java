package io.formlock.cli;

import io.formlock.InvalidValueException;
import io.formlock.keys.KeyringException;
import io.formlock.policy.PolicyException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The exit codes. Scripts depend on them, so a code never changes its meaning. */
enum ExitCode {
  OK(0, "Done"),
  FAILED(1, "Failed for a reason not listed here"),
  USAGE(2, "The command line is wrong"),
  POLICY(3, "The policy is invalid"),
  KEYS(4, "The keyring is missing or damaged, or its master key is wrong or unavailable"),
  DATA(5, "A value or file is not as the policy requires"),
  DATABASE(6, "The database is unreachable or refused a statement"),
  WARNINGS(7, "A strict check found warnings, but no errors");

  final int code;
  private final String description;

  ExitCode(int code, String description) {
    this.code = code;
    this.description = description;
  }

  /** The code for a failure, judged by the first of it and its causes that has one. */
  static ExitCode of(Throwable failure) {
    if (failure instanceof PolicyException) {
      return POLICY;
    }
    if (failure instanceof KeyringException) {
      return KEYS;
    }
    if (failure instanceof InvalidValueException) {
      return DATA;
    }
    Throwable cause = failure.getCause();
    ExitCode ofCause = cause == null ? FAILED : of(cause);
    return ofCause == FAILED && failure instanceof SQLException ? DATABASE : ofCause;
  }

  static Map<String, String> descriptions() {
    Map<String, String> descriptions = new LinkedHashMap<>();
    for (ExitCode exit : values()) {
      descriptions.put(String.valueOf(exit.code), exit.description);
    }
    return descriptions;
  }
}
