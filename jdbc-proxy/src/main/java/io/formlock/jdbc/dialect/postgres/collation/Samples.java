package io.formlock.jdbc.dialect.postgres.collation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Public strings on which a learnt order is checked against the server before it is used. They show
 * up the rules that it cannot hold: letters that join, numbers by value, accents from the end.
 */
final class Samples {
  private static final String CLOSE = "aAáàeEéèoôOsSßzž 0129-_.'@";

  private Samples() {}

  static List<String> of(int[] characters) {
    List<String> samples = new ArrayList<>(List.of("cote", "coté", "côte", "côté", "a10", "a9"));
    for (char first = 'a'; first <= 'z'; first++) {
      for (char second : "abcdefghijklmnopqrstuvwxyzž".toCharArray()) {
        samples.add("" + first + second);
      }
    }
    Random random = new Random(0);
    for (int i = 0; i < 4000; i++) {
      StringBuilder sample = new StringBuilder();
      int near = random.nextInt(characters.length);
      for (int length = 1 + random.nextInt(4); length > 0; length--) {
        int neighbour = characters[(near + random.nextInt(16)) % characters.length];
        sample.appendCodePoint(
            i % 2 == 0 ? CLOSE.charAt(random.nextInt(CLOSE.length())) : neighbour);
      }
      samples.add(sample.toString());
    }
    return samples;
  }
}
