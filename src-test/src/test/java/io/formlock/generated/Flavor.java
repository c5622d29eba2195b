package io.formlock.generated;

import io.formlock.testing.Server;

/** The kind of SQL that is generated. MariaDB takes MySQL's. */
enum Flavor {
  H2,
  POSTGRESQL,
  MYSQL;

  static Flavor of(Server server) {
    return switch (server.engine()) {
      case H2 -> H2;
      case POSTGRESQL -> POSTGRESQL;
      case MARIADB, MYSQL_DRIVER -> MYSQL;
    };
  }
}
