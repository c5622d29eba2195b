package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.TransactionRules.Snapshot;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.ledger.Answers.Answer;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Naming;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection's use of what the database has said. An answer serves every connection of the JVM
 * for {@link #TERM}, unless it may show what only one of them can see: uncommitted changes, or an
 * old snapshot.
 */
final class Lease {
  /** How long an answer is trusted. Migrations rely on it, so no release may lengthen it. */
  static final Duration TERM = Duration.ofSeconds(1);

  /** How much longer a migration waits, for statements that were checked but not yet sent. */
  static final Duration GRACE = Duration.ofSeconds(1);

  static final long LONG_AGO = System.nanoTime() - Duration.ofDays(1).toNanos();

  private static final long TERM_NANOS = TERM.toNanos();
  private static final int WORDS_PER_QUERY = 500;

  /** When a schema or a ledger was last changed through this JVM. */
  private static volatile long changedAt = LONG_AGO;

  /** How many finished migrations this JVM has come across. */
  private static final AtomicLong MIGRATIONS = new AtomicLong();

  private final Probe probe;
  private final SessionWatch watch;
  private final Answers own = new Answers();
  private Answers shared;
  private Session session;
  private long notBefore;
  private long migrationsSeen = MIGRATIONS.get();

  /** Whether this connection sees the database as no other does, until its transaction ends. */
  private boolean isolated;

  /** Where answers are being noted, while a plan is made or checked. */
  private @Nullable Notes notes;

  /** A lease that trusts no answer older than the connection, which may be to a new database. */
  Lease(Probe probe, SessionWatch watch) {
    this.probe = probe;
    this.watch = watch;
    this.session = watch.session();
    this.shared = Answers.sharedBy(session);
    this.notBefore = Visits.of(watch.report()).connectedAt();
  }

  Inspector inspector() {
    return probe.inspector;
  }

  Session session() {
    return session;
  }

  /** After the session has been read again. */
  void follow() {
    long connectedAt = Visits.of(watch.report()).connectedAt();
    notBefore = connectedAt - notBefore > 0 ? connectedAt : notBefore;
    if (!session.equals(watch.session())) {
      session = watch.session();
      shared = Answers.sharedBy(session);
      own.clear();
    }
  }

  /** The hot path: whether shared answers given at that time still serve this connection. */
  boolean covers(long askedAt) {
    return !isolated && migrationsSeen == MIGRATIONS.get() && isFresh(askedAt);
  }

  private boolean isFresh(long askedAt) {
    // On MariaDB, reading the ledger inside a transaction fixes that transaction's snapshot, so
    // there the lease is renewed early, between transactions.
    long term =
        !probe.used && probe.rules.snapshot() == Snapshot.FIRST_READ ? TERM_NANOS / 2 : TERM_NANOS;
    return askedAt - notBefore > 0 && askedAt - changedAt > 0 && System.nanoTime() - askedAt < term;
  }

  /** Makes this connection ask again. */
  void giveUp() {
    notBefore = System.nanoTime();
  }

  static void expireAll() {
    changedAt = System.nanoTime();
  }

  /** Makes every connection ask again, after this one has changed a schema or a ledger. */
  void changed() throws SQLException {
    expireAll();
    isolated |= !probe.isIdle();
  }

  /** After a rollback to a savepoint, which may have undone what was seen. */
  void forgetOwn() {
    own.clear();
  }

  void transactionEnded() {
    own.clear();
    if (isolated) {
      isolated = false;
      expireAll();
    }
  }

  /** Notices a transaction that SQL ended, and a migration that may be newer than a snapshot. */
  void catchUp() throws SQLException {
    if (isolated && probe.isIdle()) {
      transactionEnded();
    }
    long migrations = MIGRATIONS.get();
    if (migrations != migrationsSeen) {
      if (probe.transaction() == Transaction.SNAPSHOT) {
        // The rows that this transaction sees go with the ledger that it sees, not with the
        // latest. H2 takes each table's snapshot at a different time, so there neither will do.
        if (probe.rules.snapshot() == Snapshot.EACH_TABLE) {
          throw LedgerTable.changedSinceSnapshot();
        }
        isolated = true;
      }
      migrationsSeen = migrations;
    }
  }

  /** Runs some work and notes the answers that it uses. */
  <T> T noting(Notes into, Work<T> work) throws SQLException {
    Notes outer = notes;
    notes = into;
    try {
      return work.run();
    } finally {
      notes = outer;
    }
  }

  boolean isNoting() {
    return notes != null;
  }

  /** The notes being taken, or some that nobody will read. */
  Notes notes() {
    return notes != null ? notes : new Notes(System.nanoTime());
  }

  /** When work on the outermost plan began; now, if there is none. */
  long planningSince() {
    return notes != null ? notes.startedAt : System.nanoTime();
  }

  <T> T ask(Question<T> question) throws SQLException {
    T known = known(question);
    return known != null ? known : askNow(question);
  }

  /** Asks the database, unless it has been asked since some time. */
  <T> T askSince(long time, Question<T> question) throws SQLException {
    return wasAskedSince(time, question) ? ask(question) : askNow(question);
  }

  boolean wasAskedSince(long time, Question<?> question) {
    Answer mine = own.get(question);
    Answer latest = mine != null || isolated ? mine : shared.get(question);
    return latest != null && latest.askedAt() - time > 0;
  }

  /** Whether the answers for which a plan takes no lease have held since some time. */
  boolean watchedStillHold(Grounds grounds, long time) throws SQLException {
    for (Question<?> question : grounds.watched()) {
      // Not noted: an answer that has changed is no part of the plan that replaces this one.
      Object now = noting(new Notes(time), () -> askSince(time, question));
      if (!now.equals(grounds.answers.get(question))) {
        return false;
      }
    }
    return true;
  }

  /** Asks the database, whatever is known. */
  <T> T askNow(Question<T> question) throws SQLException {
    return probe.read(
        () -> {
          long askedAt = System.nanoTime();
          T value =
              question instanceof Question.LedgerOf ledger
                  ? cast(question, readLedger(ledger))
                  : question.ask(probe.inspector);
          keep(question, new Answer(value, askedAt));
          return value;
        });
  }

  private Ledger readLedger(Question.LedgerOf question) throws SQLException {
    Answer last = shared.get(question);
    Ledger before = last == null ? null : (Ledger) last.value();
    Ledger now;
    try {
      now = question.ask(probe.inspector);
    } catch (SQLException e) {
      // Under LOCK TABLES the ledger is out of reach, and so are the locked tables to a migration.
      if (session.dialect().ledgerSql().classify(e) == LedgerSql.ReadFailure.OTHER_TABLES_LOCKED
          && before != null) {
        return before;
      }
      throw e;
    }
    if (probe.transaction() == Transaction.SNAPSHOT) {
      if (!isolated && before != null && before.revision() != now.revision()) {
        throw LedgerTable.changedSinceSnapshot();
      }
    } else if (!isolated && showsMigration(before, now)) {
      MIGRATIONS.incrementAndGet();
      catchUp();
    }
    return now;
  }

  private static boolean showsMigration(@Nullable Ledger before, Ledger now) {
    if (before == null) {
      return now.entries().stream().anyMatch(entry -> entry.subject().migrations() > 0);
    }
    return !before.equals(now)
        && List.of(before, now).stream()
            .flatMap(ledger -> ledger.entries().stream())
            .anyMatch(entry -> now.rewroteSince(before, entry.table()));
  }

  /** What some words stand for in a schema; those not known are asked together. */
  List<Listing> meanings(String schema, Collection<String> words) throws SQLException {
    List<Listing> listings = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (String word : words) {
      List<Listing> known = known(new Question.Meaning(schema, word));
      if (known == null) {
        unknown.add(word);
      } else {
        listings.addAll(known);
      }
    }
    listings.addAll(meaningsNow(schema, unknown));
    return listings;
  }

  List<Listing> meaningsNow(String schema, List<String> words) throws SQLException {
    List<Listing> listings = new ArrayList<>();
    for (int from = 0; from < words.size(); from += WORDS_PER_QUERY) {
      List<String> some = words.subList(from, Math.min(words.size(), from + WORDS_PER_QUERY));
      listings.addAll(probe.read(() -> lookUp(schema, some)));
    }
    return listings;
  }

  private List<Listing> lookUp(String schema, List<String> words) throws SQLException {
    long askedAt = System.nanoTime();
    List<Listing> found = probe.inspector.lookUp(schema, words);
    Naming naming = session.naming();
    List<Listing> listings = new ArrayList<>();
    for (String word : words) {
      List<Listing> meanings =
          found.stream()
              .filter(
                  listing ->
                      listing.kind() == Listing.Kind.ROUTINE
                          ? naming.sameColumn(listing.name().name(), word)
                          : naming.sameTable(listing.name().name(), word))
              .toList();
      Question.Meaning question = new Question.Meaning(schema, word);
      if (isNewTable(question, meanings)) {
        notBefore = askedAt - 1;
      }
      keep(question, new Answer(meanings, askedAt));
      listings.addAll(meanings);
    }
    return listings;
  }

  /** It may be another table under a new name, so what is known of the others is out of date. */
  private boolean isNewTable(Question.Meaning question, List<Listing> meanings) {
    if (meanings.stream().noneMatch(listing -> listing.kind() == Listing.Kind.TABLE)) {
      return false;
    }
    return Stream.of(shared.get(question), own.get(question))
        .noneMatch(last -> last != null && last.value().equals(meanings));
  }

  /** Whether the database would still give the answers that a plan rests on. */
  boolean stillHold(Grounds grounds) throws SQLException {
    Map<String, List<String>> words = new HashMap<>();
    for (Question<?> question : grounds.answers.keySet()) {
      if (question instanceof Question.Meaning meaning) {
        words.computeIfAbsent(meaning.schema(), schema -> new ArrayList<>()).add(meaning.word());
      }
    }
    for (Map.Entry<String, List<String>> inSchema : words.entrySet()) {
      meanings(inSchema.getKey(), inSchema.getValue());
    }
    for (Map.Entry<Question<?>, Object> answer : grounds.answers.entrySet()) {
      if (!ask(answer.getKey()).equals(answer.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** Whether the ledgers as now known are those that a plan rests on. */
  boolean agreesWith(Grounds grounds) throws SQLException {
    for (Map.Entry<String, Ledger> then : grounds.ledgers().entrySet()) {
      if (!then.getValue().equals(known(new Question.LedgerOf(then.getKey())))) {
        return false;
      }
    }
    return true;
  }

  <T> @Nullable T known(Question<T> question) throws SQLException {
    Answer answer = shared.get(question);
    if (migrationsSeen != MIGRATIONS.get()) {
      catchUp(); // only now: a migration is counted before its ledger is shared
    }
    boolean isShared = !isolated && answer != null && isFresh(answer.askedAt());
    if (!isShared) {
      answer = own.get(question);
    }
    if (answer == null || !(isShared || isFresh(answer.askedAt()))) {
      return null;
    }
    note(question, answer, isShared);
    return cast(question, answer.value());
  }

  private void keep(Question<?> question, Answer answer) throws SQLException {
    if (watch.hasMoved()) {
      throw SessionWatch.moved(); // The answer may be another server's.
    }
    boolean fromSnapshot =
        probe.transaction() == Transaction.SNAPSHOT
            && (probe.rules.catalogFollowsSnapshot() || question instanceof Question.LedgerOf);
    boolean isShared = !isolated && !fromSnapshot && !(question instanceof Question.ContentsOf);
    (isShared ? shared : own).put(question, answer);
    note(question, answer, isShared);
  }

  private void note(Question<?> question, Answer answer, boolean isShared) {
    if (notes != null) {
      notes.answers.put(question, answer.value());
      notes.age(answer.askedAt(), isShared);
    }
  }

  @SuppressWarnings({"unchecked", "UnusedVariable"}) // an answer is kept under its own question
  private static <T> T cast(Question<T> question, Object value) {
    return (T) value;
  }
}
