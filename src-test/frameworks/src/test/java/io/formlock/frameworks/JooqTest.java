package io.formlock.frameworks;

import static io.formlock.frameworks.Shop.ADA;
import static io.formlock.frameworks.Shop.VISA;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.excluded;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.max;
import static org.jooq.impl.DSL.row;
import static org.jooq.impl.DSL.selectOne;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.DSL.unquotedName;

import io.formlock.testing.Engine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.LocalDate;
import java.util.Arrays;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.ResultQuery;
import org.jooq.Table;
import org.jooq.conf.StatementType;
import org.jooq.impl.DSL;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** jOOQ, with bound values and with values written into the SQL. */
class JooqTest {
  private static final Table<Record> CUSTOMERS = table(unquotedName("customers"));
  private static final Table<Record> CARDS = table(unquotedName("cards"));
  private static final Field<Integer> ID = column("customers", "id", Integer.class);
  private static final Field<String> NAME = column("customers", "name", String.class);
  private static final Field<String> EMAIL = column("customers", "email", String.class);
  private static final Field<LocalDate> BORN = column("customers", "born", LocalDate.class);
  private static final Field<String> NUMBER = column("cards", "card_number", String.class);
  private static final Field<Integer> HOLDER = column("cards", "customer_id", Integer.class);
  private static final LocalDate LEAP_DAY = LocalDate.of(1984, 2, 29);

  private Twins answers;

  @ParameterizedTest
  @CsvSource({
    "H2, PREPARED_STATEMENT",
    "H2, STATIC_STATEMENT",
    "POSTGRESQL, PREPARED_STATEMENT",
    "POSTGRESQL, STATIC_STATEMENT",
    "MARIADB, PREPARED_STATEMENT",
    "MARIADB, STATIC_STATEMENT"
  })
  void answersAsOnAPlainDatabase(Engine engine, StatementType statements) throws Exception {
    Twins.agree(
        engine,
        (url, answers) -> {
          this.answers = answers;
          Shop.create(url);
          try (Connection connection = DriverManager.getConnection(url)) {
            DSLContext jooq = DSL.using(connection);
            String name = jooq.select(NAME).from(CUSTOMERS).where(EMAIL.eq(ADA)).fetchSingle(NAME);
            answers.step("dialect", () -> jooq.dialect() + name);
            jooq.settings().setStatementType(statements);
            reads(jooq);
            writes(jooq);
          }
        });
  }

  private void reads(DSLContext jooq) throws Exception {
    fetch("star", jooq.selectFrom(CUSTOMERS).orderBy(ID));
    fetch("date", jooq.select(ID, BORN).from(CUSTOMERS).where(BORN.eq(LEAP_DAY)));
    fetch(
        "any case",
        jooq.select(ID).from(CUSTOMERS).where(EMAIL.equalIgnoreCase("adam.THORNE@example.org")));
    fetch("in", jooq.select(NAME).from(CUSTOMERS).where(EMAIL.in(ADA, "no.quill")));
    fetch("rows", jooq.select(NAME).from(CUSTOMERS).where(row(EMAIL, BORN).in(row(ADA, LEAP_DAY))));
    fetch(
        "distinct from",
        jooq.select(ID).from(CUSTOMERS).where(BORN.isDistinctFrom(LEAP_DAY)).orderBy(ID));
    fetch(
        "join",
        jooq.select(NAME, NUMBER)
            .from(CUSTOMERS)
            .join(CARDS)
            .on(HOLDER.eq(ID))
            .where(NUMBER.eq(VISA)));
    fetch(
        "exists",
        jooq.select(EMAIL)
            .from(CUSTOMERS)
            .whereExists(selectOne().from(CARDS).where(HOLDER.eq(ID))));
    fetch("starts with", jooq.select(NAME).from(CUSTOMERS).where(NAME.startsWith("Adam")));
    fetch("contains", jooq.select(NAME).from(CUSTOMERS).where(NAME.containsIgnoreCase("QUILL")));
    fetch(
        "between",
        jooq.select(ID)
            .from(CUSTOMERS)
            .where(BORN.between(LocalDate.of(1971, 7, 4), LEAP_DAY))
            .orderBy(BORN));
    fetch(
        "page",
        jooq.select(NAME).from(CUSTOMERS).orderBy(BORN.desc().nullsLast()).limit(2).offset(1));
    fetch(
        "seek", jooq.select(NAME).from(CUSTOMERS).orderBy(NAME, ID).seek("Ada Quill", 1).limit(1));
    fetch("aggregates", jooq.select(count(), max(BORN)).from(CUSTOMERS));
    answers.step("count", () -> jooq.fetchCount(jooq.selectDistinct(EMAIL).from(CUSTOMERS)));
    answers.step("fetch exists", () -> jooq.fetchExists(CUSTOMERS, EMAIL.eq(ADA)));
  }

  private void writes(DSLContext jooq) throws Exception {
    fetch(
        "returning",
        jooq.insertInto(CUSTOMERS, ID, NAME, EMAIL, BORN)
            .values(4, "Adele Marsh", "adele.marsh@example.org", LocalDate.of(1990, 12, 31))
            .returningResult(EMAIL, BORN));
    answers.step(
        "upsert",
        jooq.insertInto(CUSTOMERS, ID, NAME, EMAIL)
                .values(4, "Addy Marsh", "marsh@example.org")
                .values(5, "Bo Quill", "bo@example.org")
                .onConflict(ID)
                .doUpdate()
                .set(NAME, excluded(NAME))
            ::execute);
    answers.step(
        "batch",
        () ->
            Arrays.toString(
                jooq.batch(jooq.insertInto(CUSTOMERS, ID, NAME, EMAIL).values(0, "", ""))
                    .bind(6, "Cy Quill", "cy@example.org")
                    .bind(7, "Di Quill", "di@example.org")
                    .execute()));
    answers.step(
        "loader",
        () ->
            jooq.loadInto(CUSTOMERS)
                .bulkAll()
                .loadCSV(
                    "id,name,email,born\n8,Ed Quill,ed@example.org,1958-01-15\n9,Flo Quill,flo@example.org,")
                .fields(ID, NAME, EMAIL, BORN)
                .execute()
                .stored());
    answers.step(
        "update",
        jooq.update(CUSTOMERS).set(BORN, LEAP_DAY).where(EMAIL.eq("bo@example.org"))::execute);
    answers.step("delete", jooq.deleteFrom(CUSTOMERS).where(NAME.like("_y Quill"))::execute);
    fetch("at the end", jooq.selectFrom(CUSTOMERS).orderBy(ID));
  }

  private void fetch(String name, ResultQuery<?> query) throws Exception {
    answers.step(name, () -> query.fetch(Record::intoList));
  }

  private static <T> Field<T> column(String table, String name, Class<T> type) {
    return field(unquotedName(table, name), type);
  }
}
