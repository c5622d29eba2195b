package io.formlock.generated;

import java.time.LocalDate;
import java.util.List;

/** What a column holds. Only expressions of one kind are compared or put in one place. */
enum Kind {
  ID(false, List.of(1, 2, 3, 4, 10, 12, 50, 90), List.of()),
  NUMBER(false, List.of(0, 10, 40, 70, 500), List.of()),
  OPEN_TEXT(
      false,
      List.of("Leeds", "Porto", "visa", "what?", "'-- /* ssn", "a\\b", "Open Lead", "Köln"),
      List.of("KOLN", "Eve 😁")),
  NAME(
      true,
      List.of(
          "Ada Quill",
          "Brian O'Dell",
          "José Núñez",
          "Li",
          "山田 太郎",
          "Zoë Lindqvist",
          "Müller",
          "𠮷田",
          "Eve 😀"),
      List.of("ADA QUILL", "jose nunez", "", "MULLER", "Müller ", "Strauss", "Eve 😁", "𠮟田")),
  EMAIL(
      true,
      List.of(
          "ada.quill@example.org",
          "Brian.ODell@Example.com",
          "jose+news@mail.example.net",
          "li@example.org",
          "old.ada@example.org",
          "o'neil@example.org"),
      List.of("ADA.Quill@example.org", "brian.odell@example.com", "no address here")),
  SSN(
      true,
      List.of(
          "219-44-1001", "307-51-2002", "455-62-3003", "742-16-8008", "864-27-9009", "771-38-6116"),
      List.of("219441001", "not an ssn")),
  MEMBER(
      true,
      List.of("AB1000001", "CD2000002", "ZZ0000000", "KL7000007"),
      List.of("ab1000001", "AB1000001   ", "AB10000X1")),
  PAN(
      true,
      List.of("4111111111111111", "5555555555554444", "378282246310005", "6011000990139424"),
      List.of("4111 1111 1111 1111", "4111")),
  BORN(
      true,
      List.of(LocalDate.of(1984, 2, 29), LocalDate.of(1969, 12, 31), LocalDate.of(2000, 2, 29)),
      List.of()),
  ACCOUNT(
      true, List.of(100200300400L, 7L, 987654321098L, 123456789012L), List.of(-1L, 5918273645501L));

  final boolean isProtected;

  /** Values that a column of this kind can store. Most are among the conformance rows. */
  final List<?> values;

  /** Values only to search for: near misses, and those outside the format. */
  final List<?> probes;

  Kind(boolean isProtected, List<?> values, List<?> probes) {
    this.isProtected = isProtected;
    this.values = values;
    this.probes = probes;
  }

  boolean isText() {
    return values.get(0) instanceof String;
  }
}
