package io.formlock.jdbc.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression, which reads the current row from wherever it was bound to.
 *
 * @param constant whether it has one value for the whole execution
 * @param unrounded MariaDB's quotients hold more digits than they show, and pass them on to further
 *     arithmetic; for anything else it is {@code value}
 */
public record Expr(Type type, Value value, boolean constant, Value unrounded) {
  /** Works out a value. */
  public interface Value {
    @Nullable Object get() throws SQLException;
  }

  /** A function of one value that is not NULL. */
  public interface Unary {
    @Nullable Object apply(Object value) throws SQLException;
  }

  /** A function of values, none of which is NULL. */
  public interface Strict {
    @Nullable Object apply(Object[] values) throws SQLException;
  }

  public static Expr variable(Type type, Value value) {
    return new Expr(type, value, false, value);
  }

  public static Expr constant(Type type, @Nullable Object value) {
    Value same = () -> value;
    return new Expr(type, same, true, same);
  }

  /** An expression of these operands alone. If they are constant it is worked out only once. */
  public static Expr of(Type type, List<Expr> operands, Value value) {
    if (!operands.stream().allMatch(Expr::constant)) {
      return variable(type, value);
    }
    Value once = new Once(value);
    return new Expr(type, once, true, once);
  }

  /** An expression that is NULL if any operand is. */
  public static Expr strict(Type type, List<Expr> operands, Strict function) {
    Value[] inputs = operands.stream().map(Expr::value).toArray(Value[]::new);
    return of(
        type,
        operands,
        () -> {
          Object[] values = new Object[inputs.length];
          for (int i = 0; i < inputs.length; i++) {
            Object each = inputs[i].get();
            if (each == null) {
              return null;
            }
            values[i] = each;
          }
          return function.apply(values);
        });
  }

  public @Nullable Object get() throws SQLException {
    return value.get();
  }

  /** Whether a condition holds: NULL does not. */
  public boolean isTrue() throws SQLException {
    return Boolean.TRUE.equals(value.get());
  }

  public TypeKind kind() {
    return type.kind();
  }

  public Expr map(Type result, Unary function) {
    return of(
        result,
        List.of(this),
        () -> {
          Object operand = value.get();
          return operand == null ? null : function.apply(operand);
        });
  }

  public Expr as(Type other) {
    return new Expr(other, value, constant, unrounded);
  }

  /** This expression with the digits that it does not show. */
  public Expr precise() {
    return new Expr(type, unrounded, constant, unrounded);
  }

  /** Rounds a decimal to its type's scale, and keeps the other digits for further arithmetic. */
  public Expr shown() {
    Expr rounded =
        map(type, exact -> ((BigDecimal) exact).setScale(type.scale(), RoundingMode.HALF_UP));
    return new Expr(type, rounded.value(), constant, value);
  }

  /** Whether it may hold digits that it does not show. */
  public boolean hidesDigits() {
    return kind() == TypeKind.DECIMAL && !value.equals(unrounded);
  }

  /** Waits for its first use, so that an error in a branch that is never taken stays unseen. */
  private static final class Once implements Value {
    private final Value value;
    private boolean known;
    private @Nullable Object result;

    Once(Value value) {
      this.value = value;
    }

    @Override
    public @Nullable Object get() throws SQLException {
      if (!known) {
        result = value.get();
        known = true;
      }
      return result;
    }
  }
}
