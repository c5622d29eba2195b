package io.formlock.jdbc.ledger;

import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers on which one plan rests. */
public final class PlanDependencies {
  final PlanScope scope;
  final Map<Question<?>, Object> answers;

  /** The columns that the ledger, as it is among the answers, was found to allow. */
  final Set<ProtectedColumn> readable = ConcurrentHashMap.newKeySet();

  final Set<ProtectedColumn> writable = ConcurrentHashMap.newKeySet();

  /** Whether the ledger and the policy disagree, so that an edit of the policy would matter. */
  final boolean unsettled;

  /** Whether it rests on more than the answers, and so must be made again when their lease ends. */
  final boolean provisional;

  /** Whether the statement drops something. */
  final boolean drops;

  /** Whether it may write rows. */
  final boolean writes;

  final boolean deletes;

  /** Whether a trigger, a routine or a function in a view may run. */
  final boolean mayRunCode;

  /** Whether it reaches a routine whose code may change the session. */
  final boolean runsSettingCode;

  final boolean lacksLedger;

  private volatile Question.@Nullable AmbiguousNames ambiguousNames;

  /**
   * NameLookup that stand where a table should and were not found. Another client may be about to
   * create one, so they are asked about before each execution, until one succeeds without them.
   */
  volatile List<Question<?>> absent;

  /**
   * The views in a statement that writes. One that is redefined could carry plaintext into a
   * protected column, so they are asked about before every execution.
   */
  private final List<Question<?>> views = new ArrayList<>();

  /** When the oldest of the answers was last given for all connections to use. */
  volatile long askedAt;

  PlanDependencies(PlanScope scope, DependencyRecorder recorder) {
    this.scope = scope;
    this.askedAt = recorder.startedAt - Duration.ofDays(1).toNanos(); // until they are shared
    this.answers = recorder.answers;
    this.provisional = recorder.provisional;
    this.unsettled = recorder.unsettled;
    this.drops = recorder.drops;
    this.lacksLedger =
        answers.values().stream()
            .anyMatch(each -> each instanceof Ledger l && l.access() == Ledger.Access.ABSENT);
    this.writes = recorder.writes;
    this.absent = recorder.absent.stream().filter(answers::containsKey).toList();
    if (writes) {
      answers.keySet().stream().filter(each -> isView(answers.get(each))).forEach(views::add);
    }
    this.deletes = recorder.deletes;
    this.mayRunCode =
        writes
            || deletes
            || SessionChangingCode.routines(answers.values()).findAny().isPresent()
            || answers.values().stream().anyMatch(PlanDependencies::isView);
    this.runsSettingCode =
        SessionChangingCode.changesSettings(answers.values())
            || SessionChangingCode.makesTemporaryTables(answers.values());
    renew(recorder);
  }

  /** Whether both plans were made for the same server and search path. */
  public boolean isSamePlace(PlanDependencies other) {
    return scope.session().isSamePlace(other.scope.session());
  }

  public boolean mayRunCode() {
    return mayRunCode;
  }

  public boolean runsSettingCode() {
    return runsSettingCode;
  }

  Question.AmbiguousNames ambiguousNames() {
    Question.AmbiguousNames question = ambiguousNames;
    if (question == null) {
      question = new Question.AmbiguousNames(names());
      ambiguousNames = question;
    }
    return question;
  }

  private static boolean isView(@Nullable Object answer) {
    if (answer instanceof List<?> listings) {
      return listings.stream()
          .anyMatch(l -> l instanceof Listing it && it.kind() == Listing.Kind.VIEW);
    }
    return answer instanceof Optional<?> found
        && found.orElse(null) instanceof Relation relation
        && relation.isView();
  }

  boolean isWatched() {
    return !views.isEmpty() || !absent.isEmpty();
  }

  /** The questions whose answers the lease does not cover. */
  List<Question<?>> watched() {
    return Stream.concat(views.stream(), absent.stream()).toList();
  }

  void noteExecuted() {
    if (!absent.isEmpty()) {
      absent = List.of();
    }
  }

  /** Records that the answers have been given again. */
  void renew(DependencyRecorder recorder) {
    if (recorder.allShared) {
      askedAt = recorder.oldest;
    }
  }

  /** Every name in the questions that could be a table's. */
  Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Question<?> question : answers.keySet()) {
      if (question instanceof Question.Meaning meaning) {
        names.add(meaning.word());
      } else if (question instanceof Question.Description description) {
        names.add(description.name().name());
      }
    }
    return names;
  }

  /** The ledgers among the answers, by schema. */
  Map<String, Ledger> ledgers() {
    Map<String, Ledger> ledgers = new HashMap<>();
    answers.forEach(
        (question, answer) -> {
          if (question instanceof Question.LedgerOf ledger) {
            ledgers.put(ledger.schema(), (Ledger) answer);
          }
        });
    return ledgers;
  }
}
