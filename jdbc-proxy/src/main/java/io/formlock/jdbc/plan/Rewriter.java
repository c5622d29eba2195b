package io.formlock.jdbc.plan;

import io.formlock.format.ValueType;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.ddl.QueryPlanning;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.NamedTable;
import io.formlock.jdbc.plan.token.TokenScreen;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Input;
import io.formlock.jdbc.resolve.InputRole;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.resolve.NewerServers;
import io.formlock.jdbc.resolve.Parsing;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Resolver;
import io.formlock.jdbc.resolve.StandIn;
import io.formlock.jdbc.resolve.TextEdit;
import io.formlock.jdbc.resolve.ViewLiterals;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.Parser;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.value.ColumnCodec;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Parses and resolves a statement that reaches a protected table, and adds to the builder what must
 * change. This is the only class of its package that loads Calcite.
 */
final class Rewriter implements QueryPlanning {
  /**
   * A filter form has fewer fields than this, and the limit keeps the search for repeats linear.
   */
  private static final int MAX_REPEATED_LITERALS = 64;

  private final LexedSql script;
  private final TemplateBuilder builder;

  Rewriter(LexedSql script, TemplateBuilder builder) {
    this.script = script;
    this.builder = builder;
  }

  /** A query or a write. */
  void statement(Tokens statement) throws SQLException {
    SyntaxTree tree = parse(statement);
    if (tree == null) {
      return;
    }
    Resolution resolution = resolve(tree, List.of());
    if (resolution.needs().isEmpty()) {
      rewrite(statement, resolution);
      builder.uses(resolution.reads(), resolution.writes(), resolution.keys());
      builder.returns(result(resolution));
    } else {
      builder.compute(resolution);
    }
  }

  @Override
  public void view(Tokens query, boolean materialized) throws SQLException {
    SyntaxTree tree = parse(query);
    if (tree == null) {
      return;
    }
    Resolution resolution = resolve(tree, List.of());
    if (resolution.needs().isEmpty()) {
      rewrite(query, resolution);
      ViewLiterals.mark(resolution, script.session()).forEach(this::edit);
      boolean holdsCiphertext = materialized || !resolution.inputs().isEmpty();
      builder.uses(holdsCiphertext ? resolution.reads() : List.of(), List.of(), Map.of());
    } else if (materialized
        || !resolution.inputs().isEmpty()
        || resolution.needs().stream().anyMatch(need -> holdsValue(tree, need))) {
      // Otherwise the view can stand as it is written, and queries on it are computed.
      throw resolution.refusal();
    }
  }

  @Override
  public void feeding(Tokens query, String construct) throws SQLException {
    SyntaxTree tree = parse(query);
    if (tree == null) {
      return;
    }
    Resolution resolution = resolve(tree, List.of());
    for (Attribute output : resolution.outputs(tree.root())) {
      if (output.protectedColumn() != null) {
        throw Errors.refused(
            output.protectedColumn()
                + " is encrypted, and "
                + construct
                + " would take its ciphertext where Formlock cannot follow it",
            "Select it into the application; or add a column to the same field, and fill that by INSERT with SELECT.");
      }
    }
    if (!resolution.needs().isEmpty()) {
      throw resolution.refusal();
    }
    rewrite(query, resolution);
    builder.uses(resolution.reads(), resolution.writes(), Map.of());
  }

  /** See {@link Planner#planComputed}. */
  Plan.Computed computeAwkwardParameters() throws SQLException {
    List<List<Token>> statements = Lexer.statements(script.tokens());
    Object column = "a column";
    if (statements.size() == 1) {
      SyntaxTree tree = Parsing.parse(script.sql(), script.session());
      Resolution resolution = resolve(tree, List.of());
      List<SqlNode> plain = new ArrayList<>(resolution.folds());
      for (Input input : resolution.inputs()) {
        if (input.treatment() instanceof Input.Encrypt how
            && (encrypted(how).isChoosy() || how.role() == InputRole.CARRY)) {
          column = how.columns().get(0);
          if (how.role() != InputRole.STORE && input.node() instanceof SqlDynamicParam) {
            plain.add(input.node());
          }
        }
      }
      resolution = resolve(tree, plain);
      if (!resolution.needs().isEmpty()) {
        return new Plan.Computed(resolution, List.of(), false);
      }
    }
    throw Errors.refused(
        column
            + " is encrypted, and a parameter is outside its format, is cut short by a cast or has a letter whose case databases change in different ways",
        "Apply COALESCE, the cast, lower or upper to that value in the application.");
  }

  /**
   * The tree; or null for syntax that the parser does not know and that touches nothing protected.
   */
  private @Nullable SyntaxTree parse(Tokens statement) throws SQLException {
    try {
      return Parser.parse(script.sql(), statement.tokens(), script.session().syntax());
    } catch (SQLException unparsed) {
      String touched = new TokenScreen(script, statement).touched();
      unparsed(
          statement,
          Errors.refused(
              "a statement that may touch " + touched + " cannot be read",
              Errors.problem(unparsed) + ". " + Parsing.WAY_OUT));
      NewerServers.refuseUnknownSql(script.session(), "syntax that cannot be read");
      return null;
    }
  }

  /** Passes a statement as it is if its tokens show that it touches no protected column. */
  void unparsed(Tokens statement, SQLException refusal) throws SQLException {
    TokenScreen screen = new TokenScreen(script, statement);
    if (screen.touched() != null) {
      throw refusal;
    }
    builder.dependsOnLiterals();
    // The driver can still be asked for a protected column as a generated key.
    List<NamedTable> tables = screen.tables();
    if (!statement.verb().equals("SELECT") && !tables.isEmpty()) {
      Relation written = tables.get(0).relation();
      if (written != null) {
        script.catalog().checkWrite(written, List.of());
        builder.uses(List.of(), List.of(), script.catalog().protectedColumns(written));
      }
    }
  }

  /** Resolves, and again for as long as that would encrypt a literal that has no ciphertext. */
  private Resolution resolve(SyntaxTree tree, List<SqlNode> pinned) throws SQLException {
    List<SqlNode> plain = new ArrayList<>(pinned);
    while (true) {
      Resolution resolution = Resolver.resolve(tree, script.session(), script.catalog(), plain);
      int before = plain.size();
      for (Input input : resolution.inputs()) {
        if (input.node() instanceof SqlLiteral literal
            && input.treatment() instanceof Input.Encrypt how
            && (encrypted(how).isChoosy() || how.array() || how.role() == InputRole.CARRY)
            && encrypted(tree.literal(literal), how).text(script) == null) {
          plain.add(literal);
          plain.addAll(how.folded() ? resolution.folds() : List.of());
          builder.dependsOnLiterals();
        }
      }
      if (plain.size() == before) {
        return resolution;
      }
    }
  }

  private void rewrite(Tokens statement, Resolution resolution) {
    SyntaxTree tree = resolution.parsed();
    builder.parsed(statement, resolution.interchangeableLiterals());
    resolution.edits().forEach(this::edit);
    List<Integer> encrypted =
        resolution.inputs().stream()
            .filter(
                input ->
                    input.node() instanceof SqlLiteral
                        && input.treatment() instanceof Input.Encrypt)
            .limit(MAX_REPEATED_LITERALS)
            .map(input -> valueToken(tree, input.node()))
            .toList();
    for (Input input : resolution.inputs()) {
      if (input.node() instanceof SqlDynamicParam parameter) {
        builder.parameter(
            tree.parameter(parameter),
            input.treatment() instanceof StandIn standIn
                ? new Parameter.Masked(standIn)
                : encrypted((Input.Encrypt) input.treatment()));
      } else if (input.treatment() instanceof Input.Mask mask) {
        mask(tree, (SqlLiteral) input.node(), mask, encrypted);
      } else {
        builder.splice(
            encrypted(tree.literal((SqlLiteral) input.node()), (Input.Encrypt) input.treatment()));
      }
    }
  }

  private void mask(SyntaxTree tree, SqlLiteral node, Input.Mask mask, List<Integer> encrypted) {
    Literal.Type type = tree.literal(node).type();
    boolean temporal = type == Literal.Type.DATE || type == Literal.Type.TIMESTAMP;
    StandIn standIn =
        temporal
            ? new StandIn(
                "1970-01-01" + (type == Literal.Type.DATE ? "" : " 00:00:00"),
                mask.standIn().constants(),
                mask.standIn().measured(),
                mask.standIn().castWidth(),
                mask.standIn().values())
            : mask.standIn();

    builder.splice(
        new Splice.Masked(
            valueToken(tree, node),
            standIn,
            mask.rivals().stream().map(rival -> valueToken(tree, rival)).toList(),
            mask.always() ? List.of(valueToken(tree, node)) : encrypted));
  }

  /** The token that holds a literal's value, without any sign, keyword or braces. */
  private int valueToken(SyntaxTree tree, SqlNode literal) {
    return script.indexAt(
        tree.tokens(literal).stream()
            .filter(LexedSql::isLiteral)
            .findFirst()
            .orElseThrow()
            .start());
  }

  private void edit(TextEdit edit) {
    builder.splice(new Splice.Fixed(first(edit.span()), end(edit.span()), edit.text()));
  }

  private Splice encrypted(Literal literal, Input.Encrypt how) {
    IdentityHashMap<ProtectedColumn, ColumnCodec> codecs =
        new IdentityHashMap<>(how.columns().size());
    how.columns().forEach(column -> codecs.put(column, ColumnCodec.of(column, script.session())));
    return new Splice.Encrypted(
        first(literal.span()), end(literal.span()), literal.type(), encrypted(how), codecs);
  }

  private static Parameter.Encrypted encrypted(Input.Encrypt how) {
    return new Parameter.Encrypted(
        how.role(),
        how.columns(),
        how.array(),
        how.folded(),
        how.steps(),
        how.cast(),
        how.castWidth());
  }

  private static Result result(Resolution resolution) {
    List<Attribute> columns = resolution.outputs(resolution.root());
    if (columns.stream().allMatch(column -> column.protectedColumn() == null)) {
      return Result.PLAIN;
    }
    List<Result.Output> outputs = new ArrayList<>();
    for (Attribute column : columns) {
      boolean movable = column.star() != null && column.column() != null;
      outputs.add(
          column.isUnknown()
              ? Result.GAP
              : new Result.Output(
                  column.protectedColumn(),
                  column.isArray() && column.protectedColumn() != null,
                  movable ? column.name() : null));
    }
    return new Result(List.copyOf(outputs));
  }

  /** Whether something that needs plaintext has a literal that may be, or be part of, a value. */
  private static boolean holdsValue(SyntaxTree tree, Need need) {
    boolean text = need.column().format().traits().plain().type() == ValueType.TEXT;
    return tree.tokens(need.node()).stream()
        .filter(token -> LexedSql.isLiteral(token) && (!text || token.kind() != Token.Kind.NUMBER))
        .anyMatch(token -> token.value().codePoints().anyMatch(Character::isLetterOrDigit));
  }

  private int first(Span span) {
    return script.indexAt(span.start());
  }

  private int end(Span span) {
    return script.indexAt(span.end());
  }
}
