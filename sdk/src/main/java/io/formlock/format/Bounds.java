package io.formlock.format;

/** The least and the greatest plaintext of a range of numbers or times, in canonical spelling. */
public record Bounds(String min, String max) {}
