package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.eval.ColumnInfo;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query that the database answers by itself. */
record NativeFeed(ScanFeed scan) implements Query {
  @Override
  public boolean run(Sink sink) throws SQLException {
    return scan.run(sink);
  }

  @Override
  public void bind() {
    scan.leaves().forEach(Leaf::use);
  }

  @Override
  public List<Slot> slots() {
    return List.copyOf(scan.leaves());
  }

  @Override
  public ScanFeed driver() {
    return scan;
  }

  @Override
  public @Nullable String label(int index) {
    ColumnInfo origin = scan.leaves().get(index).type().origin();
    return origin == null ? null : origin.label();
  }
}
