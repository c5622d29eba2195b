package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.dialect.mariadb.MariaDbScanner;
import io.formlock.jdbc.sql.lex.Syntax;

/** MySQL's lexical rules, which differ from MariaDB's in the comments that they run. */
final class MySqlScanner extends MariaDbScanner {
  MySqlScanner(String sql, Syntax syntax) {
    super(sql, syntax);
  }

  @Override
  protected int executableMarkEnd(int open) {
    return at(open + 2) == '!' ? open + 3 : -1;
  }

  @Override
  protected boolean runsComment(int version, boolean mariadbOnly) {
    return version <= syntax.serverVersion();
  }
}
