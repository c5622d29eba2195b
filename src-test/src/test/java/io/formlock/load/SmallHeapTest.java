package io.formlock.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Computed statements give their answers in a heap that is smaller than what they read. */
class SmallHeapTest {
  private static final TestPolicy POLICY = TestPolicy.of(Workloads.POLICY);

  @ParameterizedTest
  @EnumSource
  void aPageOfWideRows(Engine engine, @TempDir Path folder) throws Exception {
    try (TestDatabase database = engine.create()) {
      String url =
          engine == Engine.H2
              ? "jdbc:h2:" + folder.resolve("wide") + ";CACHE_SIZE=2048"
              : database.url();
      assertThat(Child.withHeap("64m").run("wideRows", LoadTest.direct(url, POLICY), 80_000))
          .isGreaterThanOrEqualTo(8);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void sortsTakeTurnsAndOpenResultsCount(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      assertThat(
              Child.withHeap("64m")
                  .run("sortsAtOnce", LoadTest.direct(database.url(), POLICY), 12_000))
          .isEqualTo(16 * 12_000);
    }
  }
}
