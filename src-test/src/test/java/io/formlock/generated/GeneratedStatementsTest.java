package io.formlock.generated;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.generated.Comparison.Outcome;
import io.formlock.generated.Comparison.Verdict;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random statements give the plain database's answer or are refused, and leak nothing.
 *
 * <p>The system properties {@code generated.count} (valid statements for each database and mode),
 * {@code generated.seed}, {@code generated.engines} and {@code generated.modes} (native, computed)
 * choose a longer run. Whatever was not answered alike is listed in {@code target/generated}.
 */
class GeneratedStatementsTest {
  private static final int COUNT = Integer.getInteger("generated.count", 300);
  private static final long SEED = Long.getLong("generated.seed", 0);

  /** For computed statements, the seed also chooses the columns' character set and collation. */
  private static final int SEEDS_FOR_A_COLLATION = 100;

  private record Finding(long seed, Collated collated, Generated statement, Verdict verdict) {
    @Override
    public String toString() {
      return "%s, seed %d, %s %s: %s\n%s\n"
          .formatted(
              verdict.outcome(),
              seed,
              collated.options(),
              collated.type(),
              verdict.detail(),
              statement);
    }
  }

  static Stream<Arguments> runs() {
    String servers = "H2,POSTGRESQL@PG18,MARIADB,MYSQL_DRIVER@MYSQL";
    return Stream.of(System.getProperty("generated.engines", servers).split(","))
        .flatMap(
            engine ->
                Stream.of(System.getProperty("generated.modes", "native,computed").split(","))
                    .map(mode -> Arguments.of(Server.valueOf(engine), mode)));
  }

  @Test
  void theComparisonSeesALeakAndADifference() throws Exception {
    try (Comparison comparison =
        new Comparison(
            Engine.POSTGRESQL.server(),
            policy(),
            false,
            Collated.on(Engine.POSTGRESQL.server()).get(0))) {
      assertThat(Stream.of("SELECT '219-44-1001'", "SELECT current_database()"))
          .map(sql -> comparison.judge(new Generated(sql, List.of(), false, null)).outcome())
          .containsExactly(Outcome.LEAK, Outcome.WRONG);
    }
  }

  private static TestPolicy policy() throws IOException {
    return TestPolicy.of(Comparison.resource("policy.yaml"));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void areRightOrRefused(Server server, String mode) throws Exception {
    boolean computed = mode.equals("computed");
    Flavor dialect = Flavor.of(server);
    List<Finding> findings = new ArrayList<>();
    Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    List<Collated> ways = Collated.on(server);
    int valid = 0;
    for (long seed = SEED; valid < COUNT && seed < SEED + 2L * COUNT; ) {
      long block = seed / SEEDS_FOR_A_COLLATION;
      Collated collated = ways.get(computed ? Math.floorMod(block, ways.size()) : 0);
      try (Comparison comparison = new Comparison(server, policy(), computed, collated)) {
        for (; valid < COUNT && seed / SEEDS_FOR_A_COLLATION == block; seed++) {
          Generated statement = new Generator(seed, dialect, computed).statement();
          Verdict verdict = comparison.judge(statement);
          counts.merge(verdict.outcome(), 1, Integer::sum);
          valid += verdict.outcome() == Outcome.INVALID ? 0 : 1;
          if (verdict.outcome() != Outcome.SAME) {
            findings.add(new Finding(seed, collated, statement, verdict));
          }
        }
      }
    }
    findings.sort(Comparator.comparingInt(finding -> finding.statement().sql().length()));
    Path report =
        Files.createDirectories(Path.of("target", "generated"))
            .resolve(server + "-" + mode + ".txt");
    Files.write(report, findings.stream().map(Finding::toString).toList());
    System.out.println(server + ", " + mode + ": " + counts);

    List<Outcome> harmless = List.of(Outcome.REFUSED, Outcome.INVALID);
    assertThat(findings.stream().filter(f -> !harmless.contains(f.verdict().outcome())).limit(3))
        .as("the shortest faults in %s", report)
        .isEmpty();
    // Refusing everything would be right too, but of no use.
    // A long run reaches more collations, and under some a few functions are refused.
    int percent = computed && COUNT <= 300 ? 97 : 95;
    assertThat(counts.get(Outcome.SAME)).isGreaterThanOrEqualTo(COUNT * percent / 100);
  }
}
