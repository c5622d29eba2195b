package io.formlock.jdbc.dialect.mariadb.eval;

import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.PortableRegex;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** MariaDB's regular expressions, which are PCRE's. */
public class MariaDbRegex extends PortableRegex {

  @Override
  public boolean ignoresCase(Call call) throws SQLException {
    return call.env().collation(call.textType()).name().endsWith("_ci");
  }

  @Override
  public @Nullable String replacement(String written) {
    return withBackslashes(written);
  }

  @Override
  protected boolean differs(String pattern, String text, boolean ignoreCase) {
    return false;
  }
}
