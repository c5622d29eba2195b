package io.formlock.jdbc.eval;

import java.time.LocalDateTime;

/**
 * A parameter that PostgreSQL's driver sends without a type, as it does a {@code Timestamp}. Beside
 * a date it is a date, and loses its time of day.
 */
public record UntypedTime(LocalDateTime time) {}
