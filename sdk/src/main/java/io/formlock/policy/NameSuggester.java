package io.formlock.policy;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.TreeSet;

/** Says what a misspelt name was probably meant to be. */
public final class NameSuggester {
  private NameSuggester() {}

  /** Returns "did you mean 'x'?" if a known name is close, and otherwise lists the known names. */
  public static String hint(String typed, Collection<String> known) {
    if (known.isEmpty()) {
      return "there are none";
    }
    TreeSet<String> names = new TreeSet<>(known);
    return names.stream()
        .filter(name -> Math.abs(name.length() - typed.length()) <= 3)
        .filter(name -> distance(typed, name) <= Math.min(3, (name.length() + 3) / 3))
        .min(Comparator.comparingInt(name -> distance(typed, name)))
        .map(name -> "did you mean '" + name + "'?")
        .orElseGet(() -> "choose from " + String.join(", ", names));
  }

  /** Levenshtein distance, ignoring letter case. */
  private static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
