package io.formlock.jdbc.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class UpdateCountsTest {
  @Test
  void aBatchAsksForARetryOnlyIfNoneOfItStands() {
    UpdateCounts counts = new UpdateCounts();
    assertThat(counts.failure(Errors.retry("busy.")).getSQLState()).isEqualTo("40001");
    counts.add(1);
    assertThat(counts.failure(Errors.retry("busy.")).getSQLState()).isEqualTo("55000");
    assertThat(counts.failure(Errors.rolledBack("busy.")).getSQLState()).isEqualTo("40001");
    assertThat(counts.failure(new SQLException("deadlock", "40001")).getSQLState())
        .isEqualTo("40001");
  }
}
