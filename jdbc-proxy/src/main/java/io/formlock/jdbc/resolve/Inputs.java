package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.resolve.InputGroup.Use;
import io.formlock.jdbc.resolve.Value.Free;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement's literals and parameters, and what becomes of each. */
final class Inputs {
  /** A test of more literals than this is no optional filter. */
  private static final int MAX_MASKED_GROUP = 16;

  private final SyntaxTree tree;
  private final Semantics semantics;
  private final ValueRules values;
  private final Set<SqlNode> pinned;
  private final IdentityHashMap<SqlNode, InputGroup> groupByNode = new IdentityHashMap<>();
  private final Map<Integer, InputGroup> groupByParameter = new HashMap<>();
  private final List<InputGroup> groups = new ArrayList<>();
  private final Set<SqlNode> arrays = Resolver.identitySet();
  private final IdentityHashMap<SqlNode, Set<TextStep>> stepsByNode = new IdentityHashMap<>();
  private final List<Span> literals = new ArrayList<>();

  /** The literals that a parameter's stand-in is chosen by. */
  private final Set<Span> remembered = new HashSet<>();

  /** The pinned inputs are those that an earlier pass found it cannot encrypt. */
  Inputs(SyntaxTree tree, Dialect dialect, Set<SqlNode> pinned) {
    this.tree = tree;
    this.semantics = dialect.semantics();
    this.values = dialect.values();
    this.pinned = pinned;
  }

  Value literal(SqlLiteral node) {
    Literal literal = tree.literal(node);
    literals.add(literal.span());
    return switch (literal.type()) {
      case NULL -> Value.NULL;
      case STRING, NUMBER, DATE, TIMESTAMP -> pinned.contains(node) ? Value.PLAIN : free(node);
      default -> Value.PLAIN;
    };
  }

  Value parameter(SqlDynamicParam node) {
    if (pinned.contains(node)) {
      return Value.PLAIN;
    }
    Free free = free(node);
    // ?1 can stand in two places, and is still bound once.
    groupByParameter
        .computeIfAbsent(tree.parameter(node), index -> free.group())
        .join(free.group());
    return free;
  }

  /** Notes that each member of the group is an array. */
  void areArrays(InputGroup group) {
    arrays.addAll(group.members());
  }

  /** Notes a function that is written right around a node, which may be an input. */
  void passesThrough(SqlNode node, TextStep step) {
    stepsByNode.computeIfAbsent(node, key -> EnumSet.noneOf(TextStep.class)).add(step);
  }

  /** Where the literals stand whose values, '' apart, do not change how names resolve. */
  List<Span> literals() {
    return literals.stream().filter(span -> !remembered.contains(span)).toList();
  }

  /** The inputs that meet a protected column but cannot be sent as its ciphertext. */
  List<SqlNode> conflicts() {
    return groups.stream()
        .filter(group -> group.isRoot() && !group.columns().isEmpty() && !canEncrypt(group))
        .flatMap(group -> group.members().stream())
        .toList();
  }

  /** The inputs that must be replaced. */
  List<Input> treated() {
    List<InputGroup> roots = groups.stream().filter(InputGroup::isRoot).toList();
    List<Input> treated = new ArrayList<>();
    for (InputGroup group : roots) {
      if (!group.columns().isEmpty()) {
        group.members().forEach(member -> treated.add(new Input(member, encrypt(group, member))));
      }
    }
    boolean anyEncrypted = !treated.isEmpty();
    boolean anyLiteral = treated.stream().anyMatch(input -> input.node() instanceof SqlLiteral);
    for (InputGroup group : roots) {
      boolean suspect = anyEncrypted || group.is(Use.NULL_COMPARED);
      StandIn standIn = suspect && group.columns().isEmpty() ? standIn(group) : null;
      if (standIn != null) {
        mask(group, standIn, anyLiteral, treated);
      }
    }
    return treated;
  }

  private Input.Encrypt encrypt(InputGroup group, SqlNode member) {
    return new Input.Encrypt(
        group.role(),
        List.copyOf(group.columns()),
        arrays.contains(member),
        foldsInDatabase(group),
        ownSteps(group),
        group.role() != InputRole.STORE && !group.casts().stream().allMatch(CastRules::isText),
        castWidth(group));
  }

  private static boolean changesCase(InputGroup group) {
    return group.is(Use.FOLDED)
        || group.steps().contains(TextStep.UPPER)
        || group.steps().contains(TextStep.LOWER);
  }

  private boolean foldsInDatabase(InputGroup group) {
    return changesCase(group) && CiphertextRules.foldable(group.columns(), semantics);
  }

  /** The steps that the database cannot be left to take on ciphertext. */
  private Set<TextStep> ownSteps(InputGroup group) {
    return group.steps().stream()
        .filter(step -> step == TextStep.TRIM || !foldsInDatabase(group))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** The driver can take a step only if it stands right around each member, on every path. */
  private boolean canTakeSteps(InputGroup group) {
    Set<TextStep> steps = ownSteps(group);
    return !steps.containsAll(Set.of(TextStep.UPPER, TextStep.LOWER))
        && steps.stream()
            .allMatch(step -> CiphertextRules.unchangedBy(step, group.columns(), semantics))
        && group.members().stream()
            .allMatch(member -> stepsByNode.getOrDefault(member, Set.of()).containsAll(steps));
  }

  private int castWidth(InputGroup group) {
    return group.casts().stream()
        .mapToInt(type -> CastRules.width(type, semantics))
        .min()
        .orElse(Column.UNLIMITED);
  }

  /** Null unless the statement only tests the group's members. */
  private @Nullable StandIn standIn(InputGroup group) {
    boolean tested =
        Stream.of(Use.NULL_COMPARED, Use.NULL_TESTED, Use.EMPTY_TESTED, Use.MATCHED, Use.MEASURED)
            .anyMatch(group::is);
    if (!tested
        || Stream.of(Use.PLAIN, Use.RETURNED, Use.EQUATED).anyMatch(group::is)
        || (group.is(Use.MEASURED) && changesCase(group))
        || group.members().size() > MAX_MASKED_GROUP
        || group.members().stream().anyMatch(arrays::contains)) {
      return null;
    }
    String filler = CastRules.filler(group.casts());
    return filler == null
        ? null
        : new StandIn(
            filler,
            group.is(Use.EMPTY_TESTED) ? List.of("") : List.of(),
            group.is(Use.MEASURED),
            castWidth(group),
            values);
  }

  private void mask(InputGroup group, StandIn standIn, boolean literalsToo, List<Input> treated) {
    List<SqlNode> written = group.members().stream().filter(SqlLiteral.class::isInstance).toList();
    List<SqlNode> rivals = group.is(Use.MATCHED) ? written : List.of();
    if (written.size() < group.members().size()) {
      List<String> constants = new ArrayList<>(standIn.constants());
      for (SqlNode rival : rivals) {
        Literal literal = tree.literal((SqlLiteral) rival);
        constants.add(literal.value());
        remembered.add(literal.span());
      }
      group.members().stream()
          .filter(SqlDynamicParam.class::isInstance)
          .forEach(
              member -> treated.add(new Input(member, standIn.against(List.copyOf(constants)))));
    } else if (literalsToo || group.is(Use.NULL_COMPARED)) {
      for (SqlNode member : written) {
        treated.add(
            new Input(
                member,
                new Input.Mask(standIn, rivals, group.is(Use.NULL_COMPARED) && rivals.isEmpty())));
      }
    }
  }

  private boolean canEncrypt(InputGroup group) {
    List<ProtectedColumn> columns = group.columns();

    return !group.is(Use.PLAIN)
        && CiphertextRules.sameField(columns)
        && (!group.isToldApart() || CiphertextRules.equatable(columns))
        && (!group.is(Use.FOLDED) || CiphertextRules.foldable(columns, semantics))
        && (!group.is(Use.MEASURED) || group.members().stream().allMatch(arrays::contains))
        && canTakeSteps(group)
        && (!group.is(Use.RETURNED_WHOLE) || group.members().stream().noneMatch(arrays::contains))
        && (!group.is(Use.OWN_TYPE) || hasTypeOf(group, columns.get(0)))
        && group.casts().stream().allMatch(type -> CastRules.keepsInput(type, columns, semantics));
  }

  /** A number's type follows its size, so 7 is an INTEGER and its ciphertext may be a BIGINT. */
  private boolean hasTypeOf(InputGroup group, ProtectedColumn column) {
    return column.column().type().isText()
        || group.members().stream()
            .allMatch(
                member ->
                    member instanceof SqlLiteral literal
                        && tree.literal(literal).type() != Literal.Type.NUMBER);
  }

  private Free free(SqlNode node) {
    InputGroup group = groupByNode.get(node);
    if (group == null) {
      group = new InputGroup(node);
      groupByNode.put(node, group);
      groups.add(group);
    }
    return new Free(group, Value.Typing.OWN);
  }
}
