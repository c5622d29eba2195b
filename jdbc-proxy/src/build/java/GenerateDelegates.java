import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the repetitive part of the JDBC wrappers during the build.
 *
 * <p>Each method of an interface takes the first rule that matches it. A method that no rule
 * matches, such as one that a later JDBC adds, is refused: it might carry a value.
 */
public final class GenerateDelegates {
  private static final String WRAP = "io.formlock.jdbc.";
  private static final String ENGINE = "io.formlock.jdbc.engine.";

  /** A by-label method goes through its by-index twin, so that a column is classified once. */
  private static final Rule BY_LABEL =
      new Rule(
          m -> m.isAccessor("get|update", String.class),
          m -> m.returning(m.name() + "(findColumn(a0)" + m.rest() + ")"));

  private static final List<Wrapper> WRAPPERS =
      List.of(
          new Wrapper(
              WRAP + "ForwardingConnection",
              "ProtectedWrapper",
              Connection.class,
              byHand(
                  "createStatement|prepareStatement|prepareCall|nativeSQL|getMetaData|close|commit"
                      + "|rollback|setSavepoint|setAutoCommit|setSchema|setCatalog"),
              forward(
                  "abort|isClosed|isValid|(begin|end)Request|(get|clear)Warnings"
                      + "|create(ArrayOf|Blob|Clob|NClob|SQLXML|Struct)|releaseSavepoint"
                      + "|get(AutoCommit|Catalog|Schema)|(is|set)ReadOnly|[gs]et(ClientInfo"
                      + "|Holdability|NetworkTimeout|TransactionIsolation|TypeMap)")),
          new Wrapper(
              WRAP + "ForwardingDatabaseMetaData",
              "ProtectedWrapper",
              DatabaseMetaData.class,
              byHand("getConnection"),
              // It describes the schema, and neither takes nor gives the value of a column.
              forward(".*")),
          new Wrapper(
              WRAP + "ForwardingStatement",
              "ProtectedWrapper",
              Statement.class,
              byHand(
                  "execute.*|addBatch|clearBatch|cancel|close|getConnection|getGeneratedKeys"
                      + "|getMoreResults|getResultSet|get(Large)?UpdateCount"),
              forward(
                  "isClosed|(get|clear)Warnings|closeOnCompletion|isCloseOnCompletion"
                      + "|enquote.*|isSimpleIdentifier|(is|set)Poolable|setCursorName"
                      + "|setEscapeProcessing|getResultSet(Concurrency|Holdability|Type)|[gs]et("
                      + "FetchDirection|FetchSize|(Large)?MaxRows|MaxFieldSize|QueryTimeout)")),
          new Wrapper(
              WRAP + "ForwardingPreparedStatement",
              "ProtectedStatement",
              PreparedStatement.class,
              List.of(
                  "ForwardingPreparedStatement(ProtectedConnection c, ExecutorFactory factory)"
                      + " throws java.sql.SQLException { super(c, factory); }",
                  hook("void hold(int index, " + ENGINE + "Argument argument)")),
              byHand("execute.*|addBatch|clearParameters|get(Parameter)?MetaData"),
              new Rule(m -> m.isAccessor("set", int.class), GenerateDelegates::setter)),
          new Wrapper(
              WRAP + "ForwardingCallableStatement",
              "ProtectedPreparedStatement",
              CallableStatement.class,
              List.of(
                  "ForwardingCallableStatement(ProtectedConnection c, String sql, "
                      + ENGINE
                      + "PreparedExecutor.Opener opener)"
                      + " throws java.sql.SQLException { super(c, sql, opener); }",
                  hook("void requireUnprotected(String method)")),
              new Rule(
                  m -> m.is("registerOutParameter|wasNull|get.*|set.*"),
                  m -> "requireUnprotected(\"" + m.name() + "\"); " + m.forwarded())),
          new Wrapper(
              WRAP + "ForwardingResultSet",
              "ProtectedWrapper",
              ResultSet.class,
              List.of(
                  hook("boolean protects(int index)"),
                  hook("io.formlock.jdbc.value.Cell cell(int index)"),
                  hook("void updateProtected(int index, io.formlock.jdbc.value.Supplied value)")),
              byHand("getStatement|getMetaData"),
              forward(
                  "next|previous|first|last|absolute|relative|beforeFirst|afterLast|getRow"
                      + "|is(First|Last|BeforeFirst|AfterLast|Closed)|close|findColumn|wasNull"
                      + "|(insert|update|delete|refresh)Row|cancelRowUpdates|moveTo.*Row"
                      + "|row(Inserted|Updated|Deleted)|(get|clear)Warnings|[gs]etFetch.*"
                      + "|get(Concurrency|CursorName|Holdability|Type)"),
              BY_LABEL,
              new Rule(
                  m -> m.isAccessor("get", int.class),
                  m -> "if (protects(a0)) { " + m.fromCell() + " } " + m.forwarded()),
              new Rule(m -> m.isAccessor("update", int.class), GenerateDelegates::updater)),
          new Wrapper(
              WRAP + "ForwardingResultSetMetaData",
              "ProtectedWrapper",
              ResultSetMetaData.class,
              forward(".*")),
          new Wrapper(WRAP + "ForwardingArray", "ProtectedWrapper", Array.class, forward(".*")),
          new Wrapper(
              "io.formlock.jdbc.value.ConvertingResultSet",
              "CellSource",
              ResultSet.class,
              BY_LABEL,
              new Rule(m -> m.isAccessor("get", int.class), Signature::fromCell),
              new Rule(
                  m -> m.is("update.*|(insert|delete|refresh)Row|cancelRowUpdates|moveTo.*Row"),
                  m -> "throw readOnly();"),
              new Rule(m -> m.is("row(Inserted|Updated|Deleted)"), m -> "return false;"),
              byHand(".*")));

  private GenerateDelegates() {}

  /** Takes the folder for generated sources. */
  public static void main(String[] arguments) throws IOException {
    Set<Path> wanted = new HashSet<>();
    for (Wrapper wrapper : WRAPPERS) {
      Path file = Path.of(arguments[0], wrapper.name().replace('.', '/') + ".java");
      String source = wrapper.source();
      // An untouched file spares the compiler a rebuild.
      if (!Files.exists(file) || !Files.readString(file).equals(source)) {
        Files.createDirectories(file.getParent());
        Files.writeString(file, source);
      }
      wanted.add(file);
    }
    // What an earlier build wrote under another name would no longer compile.
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      for (Path stale :
          files.filter(Files::isRegularFile).filter(file -> !wanted.contains(file)).toList()) {
        Files.delete(stale);
      }
    }
  }

  /** An abstract method for the rules' bodies to call. */
  private static String hook(String signature) {
    return "abstract " + signature + " throws java.sql.SQLException;";
  }

  /** The method stays abstract, so the compiler insists on a written one. */
  private static Rule byHand(String names) {
    return new Rule(m -> m.is(names), m -> "");
  }

  private static Rule forward(String names) {
    return new Rule(m -> m.is(names), Signature::forwarded);
  }

  /** Keeps the call as an Argument, with copies of what the caller could change afterwards. */
  private static String setter(Signature m) {
    String copies =
        m.each(
            1,
            i ->
                "var b"
                    + i
                    + " = "
                    + (m.isObject(i) ? ENGINE + "Argument.keep(real(a" + i + "));" : "a" + i + ";"),
            " ");
    String replay = "(to, at) -> to." + m.name() + "(at, " + m.each(1, i -> "b" + i, ", ") + ")";
    return "%s hold(a0, new %sArgument(%s, %s));"
        .formatted(copies, ENGINE, m.supplied("b"), replay);
  }

  private static String updater(Signature m) {
    return "if (protects(a0)) { updateProtected(a0, %s); } else { %s }"
        .formatted(m.supplied("a"), m.forwarded());
  }

  private record Rule(Predicate<Signature> matches, Function<Signature, String> body) {}

  /** A class to write. Its members are a constructor and hooks, as source text. */
  private record Wrapper(
      String name, String parent, Class<?> type, List<String> members, Rule... rules) {
    Wrapper(String name, String parent, Class<?> type, Rule... rules) {
      this(name, parent, type, List.of(), rules);
    }

    String source() {
      int dot = name.lastIndexOf('.');
      boolean forwards = name.startsWith(WRAP + "Forwarding");
      String methods =
          Arrays.stream(type.getDeclaredMethods())
              .filter(method -> Modifier.isPublic(method.getModifiers()))
              .filter(method -> !Modifier.isStatic(method.getModifiers()))
              .sorted(Comparator.comparing(Method::toString))
              .map(method -> declare(new Signature(method)))
              .collect(Collectors.joining());
      return """
          package %s;

          /** Written by GenerateDelegates during the build. */
          @org.jspecify.annotations.NullUnmarked
          @SuppressWarnings({"deprecation", "unchecked"})
          %sabstract class %s extends %s implements %s {
          %s%s%s}
          """
          .formatted(
              name.substring(0, dot),
              forwards ? "" : "public ",
              name.substring(dot + 1),
              parent,
              type.getName(),
              forwards ? "  abstract " + type.getName() + " delegate();\n" : "",
              members.stream().map(member -> "  " + member + "\n").collect(Collectors.joining()),
              methods);
    }

    private String declare(Signature method) {
      String body =
          Arrays.stream(rules)
              .filter(rule -> rule.matches().test(method))
              .findFirst()
              .map(rule -> rule.body().apply(method))
              .orElse("throw unclassified(\"" + method.name() + "\");");
      return body.isEmpty() ? "" : "\n  " + method.header() + " {\n    " + body + "\n  }\n";
    }
  }

  private record Signature(Method method) {
    String name() {
      return method.getName();
    }

    boolean is(String names) {
      return name().matches(names);
    }

    boolean isAccessor(String verbs, Class<?> position) {
      return is("(" + verbs + ").+")
          && method.getParameterCount() > 0
          && method.getParameterTypes()[0] == position;
    }

    boolean isObject(int parameter) {
      return !method.getParameterTypes()[parameter].isPrimitive();
    }

    String each(int from, Function<Integer, String> text, String separator) {
      return IntStream.range(from, method.getParameterCount())
          .mapToObj(text::apply)
          .collect(Collectors.joining(separator));
    }

    /** The arguments after the index or label, each with a comma before it. */
    String rest() {
      return each(1, i -> ", a" + i, "");
    }

    /** What the caller handed over: the value, and the length, calendar or type that follows it. */
    String supplied(String prefix) {
      String value = is("(set|update)Null") ? "null" : prefix + 1;
      String detail = method.getParameterCount() > 2 ? prefix + 2 : "null";
      if (is("updateObject")) {
        detail = "null"; // It would be a scale, which must not pass for an SQL type.
      } else if (is("setObject") && method.getParameterCount() > 3) {
        detail = "new io.formlock.jdbc.value.Supplied.Sized(%s, %s3)".formatted(detail, prefix);
      } else if (is(".*(Stream|[BC]lob)") && method.getParameterCount() > 2) {
        detail = "(long) " + detail; // A length is a Long, which tells it from an SQL type.
      }
      return "new io.formlock.jdbc.value.Supplied(%s, %s, %s)"
          .formatted(value, detail, is(".*AsciiStream"));
    }

    String fromCell() {
      return "return cell(a0)." + name() + "(" + each(1, i -> "a" + i, ", ") + ");";
    }

    /** Calls the real object. Whatever could lead back to the real connection is wrapped. */
    String forwarded() {
      Class<?>[] types = method.getParameterTypes();
      Function<Integer, String> argument =
          i -> types[i] == Object.class || types[i] == Array.class ? "real(a" + i + ")" : "a" + i;
      String call = "delegate()." + name() + "(" + each(0, argument, ", ") + ")";
      Class<?> result = method.getReturnType();
      boolean canLead =
          result == Object.class || result == Array.class || result == ResultSet.class;
      return returning(
          canLead
              ? "(" + method.getGenericReturnType().getTypeName() + ") guard(" + call + ")"
              : call);
    }

    String returning(String call) {
      return (method.getReturnType() == void.class ? "" : "return ") + call + ";";
    }

    String header() {
      Type[] parameters = method.getGenericParameterTypes();
      String exceptions =
          Arrays.stream(method.getExceptionTypes())
              .map(Class::getName)
              .collect(Collectors.joining(", "));
      return "public %s%s %s(%s)%s"
          .formatted(
              method.getTypeParameters().length == 0 ? "" : "<T> ",
              method.getGenericReturnType().getTypeName(),
              name(),
              each(0, i -> parameters[i].getTypeName() + " a" + i, ", "),
              exceptions.isEmpty() ? "" : " throws " + exceptions);
    }
  }
}
