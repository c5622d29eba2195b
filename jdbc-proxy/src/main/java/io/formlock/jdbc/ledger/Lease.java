package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.TransactionRules.Snapshot;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.ledger.AnswerCache.Answer;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Naming;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection's use of what the database has said. An answer serves every connection of its
 * session for {@link #TERM}, unless it may show what only one of them can see: uncommitted changes,
 * or an old snapshot.
 */
final class Lease {
  /** How long an answer is trusted. Migrations rely on it, so no release may lengthen it. */
  static final Duration TERM = Duration.ofSeconds(1);

  /** How much longer a migration waits, for statements that were checked but not yet sent. */
  static final Duration GRACE = Duration.ofSeconds(1);

  private static final long TERM_NANOS = TERM.toNanos();
  private static final int WORDS_PER_QUERY = 500;

  private final Leases leases;
  private final Ticker ticker;
  private final SideQueries side;
  private final SessionWatch watch;
  private final AnswerCache own;
  private AnswerCache shared;
  private Session session;
  private long notBefore;
  private long migrationsSeen;

  /** Whether this connection sees the database as no other does, until its transaction ends. */
  private boolean isolated;

  /** Where answers are being noted, while a plan is made or checked. */
  private @Nullable DependencyRecorder recorder;

  /** A lease that trusts no answer older than the connection, which may be to a new database. */
  Lease(Leases leases, SideQueries side, SessionWatch watch) {
    this.leases = leases;
    this.ticker = leases.ticker();
    this.side = side;
    this.watch = watch;
    this.session = watch.session();
    this.shared = leases.answers(session);
    this.own = new AnswerCache(ticker, shared.history);
    this.migrationsSeen = migrations();
    this.notBefore = leases.physical(watch.report()).connectedAt();
  }

  Ticker ticker() {
    return ticker;
  }

  Inspector inspector() {
    return side.inspector;
  }

  CatalogHistory history() {
    return shared.history;
  }

  private long migrations() {
    return shared.history.migrations.get();
  }

  Session session() {
    return session;
  }

  /** After the session has been read again. */
  void follow() {
    long connectedAt = leases.physical(watch.report()).connectedAt();
    notBefore = connectedAt - notBefore > 0 ? connectedAt : notBefore;
    if (!session.equals(watch.session())) {
      session = watch.session();
      AnswerCache next = leases.answers(session);
      boolean otherDatabase = !next.history.equals(shared.history);
      if (otherDatabase && isolated) {
        expireAll(); // The end of its transaction there will not be seen.
      }
      shared = next;
      migrationsSeen = otherDatabase ? migrations() : migrationsSeen;
      own.clear();
    }
  }

  /** The hot path: whether shared answers given at that time still serve this connection. */
  boolean covers(long askedAt) {
    return !isolated && migrationsSeen == migrations() && isFresh(askedAt);
  }

  private boolean isFresh(long askedAt) {
    // On MariaDB, reading the ledger inside a transaction fixes that transaction's snapshot, so
    // there the lease is renewed early, between transactions.
    long term =
        !side.used && side.rules.snapshot() == Snapshot.FIRST_READ ? TERM_NANOS / 2 : TERM_NANOS;
    return askedAt - notBefore > 0
        && askedAt - shared.history.changedAt > 0
        && askedAt - shared.doubtedAt > 0
        && ticker.nanos() - askedAt < term;
  }

  /** Makes this connection ask again. */
  void giveUp() {
    notBefore = ticker.nanos();
  }

  private void expireAll() {
    shared.history.changedAt = ticker.nanos();
  }

  /**
   * Makes the connections with this session ask again, after an error that a stale answer could
   * cause.
   */
  void doubt() {
    shared.doubtedAt = ticker.nanos();
  }

  /**
   * Makes every connection to this database ask again, after this one has changed a schema or a
   * ledger.
   */
  void changed() throws SQLException {
    expireAll();
    isolated |= !side.isIdle();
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
    if (isolated && side.isIdle()) {
      transactionEnded();
    }
    long migrations = migrations();
    if (migrations != migrationsSeen) {
      if (side.transaction() == Transaction.SNAPSHOT) {
        // The rows that this transaction sees go with the ledger that it sees, not with the
        // latest. H2 takes each table's snapshot at a different time, so there neither will do.
        if (side.rules.snapshot() == Snapshot.EACH_TABLE) {
          throw LedgerTable.changedSinceSnapshot();
        }
        isolated = true;
      }
      migrationsSeen = migrations;
    }
  }

  /** Runs some work and records the answers that it uses. */
  <T> T recording(DependencyRecorder into, Work<T> work) throws SQLException {
    DependencyRecorder outer = recorder;
    recorder = into;
    try {
      return work.run();
    } finally {
      recorder = outer;
    }
  }

  boolean isRecording() {
    return recorder != null;
  }

  /** The recorder in use, or one that nobody will read. */
  DependencyRecorder recorder() {
    return recorder != null ? recorder : new DependencyRecorder(ticker.nanos());
  }

  /** When work on the outermost plan began; now, if there is none. */
  long planningSince() {
    return recorder != null ? recorder.startedAt : ticker.nanos();
  }

  /** Runs some work whose answers are no part of the plan being made. */
  <T> T unrecorded(Work<T> work) throws SQLException {
    return recording(new DependencyRecorder(ticker.nanos()), work);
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
  boolean watchedStillHold(PlanDependencies dependencies, long time) throws SQLException {
    for (Question<?> question : dependencies.watched()) {
      // Not noted: an answer that has changed is no part of the plan that replaces this one.
      Object now = recording(new DependencyRecorder(time), () -> askSince(time, question));
      if (!now.equals(dependencies.answers.get(question))) {
        return false;
      }
    }
    return true;
  }

  /** Asks the database, whatever is known. */
  <T> T askNow(Question<T> question) throws SQLException {
    return side.read(
        () -> {
          long askedAt = ticker.nanos();
          T value =
              question instanceof Question.LedgerOf ledger
                  ? cast(question, readLedger(ledger))
                  : question.ask(side.inspector);
          keep(question, new Answer(value, askedAt));
          return value;
        });
  }

  private Ledger readLedger(Question.LedgerOf question) throws SQLException {
    Answer last = shared.get(question);
    Ledger before = last == null ? null : (Ledger) last.value();
    Ledger now;
    try {
      now = question.ask(side.inspector);
    } catch (SQLException e) {
      // Under LOCK TABLES the ledger is out of reach, and so are the locked tables to a migration.
      if (session.dialect().ledgerSql().classify(e) == LedgerSql.ReadFailure.OTHER_TABLES_LOCKED
          && before != null) {
        return before;
      }
      throw e;
    }
    if (side.transaction() == Transaction.SNAPSHOT) {
      if (!isolated && before != null && before.revision() != now.revision()) {
        throw LedgerTable.changedSinceSnapshot();
      }
    } else if (!isolated && showsMigration(before, now)) {
      shared.history.migrations.incrementAndGet();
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
      listings.addAll(side.read(() -> lookUp(schema, some)));
    }
    return listings;
  }

  private List<Listing> lookUp(String schema, List<String> words) throws SQLException {
    long askedAt = ticker.nanos();
    List<Listing> found = side.inspector.lookUp(schema, words);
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
  boolean stillHold(PlanDependencies dependencies) throws SQLException {
    Map<String, List<String>> words = new HashMap<>();
    for (Question<?> question : dependencies.answers.keySet()) {
      if (question instanceof Question.Meaning meaning) {
        words.computeIfAbsent(meaning.schema(), schema -> new ArrayList<>()).add(meaning.word());
      }
    }
    for (Map.Entry<String, List<String>> inSchema : words.entrySet()) {
      meanings(inSchema.getKey(), inSchema.getValue());
    }
    for (Map.Entry<Question<?>, Object> answer : dependencies.answers.entrySet()) {
      if (!ask(answer.getKey()).equals(answer.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** Whether the ledgers as now known are those that a plan rests on. */
  boolean agreesWith(PlanDependencies dependencies) throws SQLException {
    for (Map.Entry<String, Ledger> then : dependencies.ledgers().entrySet()) {
      if (!then.getValue().equals(known(new Question.LedgerOf(then.getKey())))) {
        return false;
      }
    }
    return true;
  }

  <T> @Nullable T known(Question<T> question) throws SQLException {
    Answer answer = shared.get(question);
    if (migrationsSeen != migrations()) {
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
        side.transaction() == Transaction.SNAPSHOT
            && (side.rules.catalogFollowsSnapshot() || question instanceof Question.LedgerOf);
    boolean isShared = !isolated && !fromSnapshot && !(question instanceof Question.ContentsOf);
    (isShared ? shared : own).put(question, answer);
    if (isShared && question instanceof Question.LedgerOf of) {
      for (LedgerEntry entry : ((Ledger) answer.value()).entries()) {
        // Should the entry go, a migration has decrypted the column.
        shared.history.releasable.add(
            new CatalogHistory.Column(of.schema(), entry.table(), entry.column()));
      }
    }
    note(question, answer, isShared);
  }

  private void note(Question<?> question, Answer answer, boolean isShared) {
    if (recorder != null) {
      recorder.answers.put(question, answer.value());
      recorder.age(answer.askedAt(), isShared);
    }
  }

  @SuppressWarnings({"unchecked", "UnusedVariable"}) // an answer is kept under its own question
  private static <T> T cast(Question<T> question, Object value) {
    return (T) value;
  }
}
