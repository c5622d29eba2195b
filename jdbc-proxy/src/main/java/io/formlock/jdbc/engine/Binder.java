package io.formlock.jdbc.engine;

import io.formlock.jdbc.engine.Argument.Setter;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Parameter;
import io.formlock.jdbc.plan.Parameter.Encrypted;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.InputRole;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.Ciphertext;
import io.formlock.jdbc.value.ColumnCodec;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the real statement is given for each argument, by the parameter's part in the plan.
 */
final class Binder {
  private final ConnectionExecutor connection;
  private final Function<ProtectedColumn, ColumnCodec> codecs;

  Binder(ConnectionExecutor connection) throws SQLException {
    this.codecs = connection.planning().codecsToSend();
    this.connection = connection;
  }

  /** The part that each of a row's arguments has in a plan. */
  static List<Parameter> parameters(Plan plan, List<@Nullable Argument> row) {
    return plan instanceof Plan.Rewritten rewritten
        ? rewritten.parameters()
        : Collections.nCopies(row.size(), Parameter.PLAIN);
  }

  /** Binds a row to a real statement; false if one of its values needs the statement computed. */
  boolean bind(Plan plan, List<@Nullable Argument> row, PreparedStatement real)
      throws SQLException {
    List<Parameter> parameters = parameters(plan, row);
    for (int index = 1; index <= parameters.size(); index++) {
      Setter setter = setter(parameters.get(index - 1), Argument.at(row, index));
      if (setter == null) {
        return false;
      }
      setter.set(real, index);
    }
    return true;
  }

  /** The call to make on the real statement, or null if the value needs the statement computed. */
  private @Nullable Setter setter(Parameter parameter, Argument argument) throws SQLException {
    if (parameter instanceof Parameter.Plain) {
      return argument.setter();
    }

    if (parameter instanceof Parameter.Masked masked) {
      return masked(masked, connection.values().read(argument.supplied()), argument);
    }
    Encrypted encrypted = (Encrypted) parameter;
    Object value = read(encrypted, argument);
    ColumnCodec codec = codecs.apply(encrypted.column());
    if (value == null) {
      return nothing(codec, argument);
    } else if (encrypted.array()) {
      return array(encrypted, codec, value, argument);
    }
    String stored = encrypt(encrypted, value);
    return stored == null ? null : bound(codec, stored, argument);
  }

  /** As {@link #setter} for one parameter of many rows, encrypting them together. */
  List<@Nullable Setter> setters(Parameter parameter, List<Argument> arguments)
      throws SQLException {
    List<@Nullable Setter> setters = new ArrayList<>(arguments.size());
    if (!(parameter instanceof Encrypted encrypted)
        || encrypted.role() != InputRole.STORE
        || encrypted.array()
        || encrypted.isChoosy()) {
      for (Argument argument : arguments) {
        setters.add(setter(parameter, argument));
      }
      return setters;
    }
    ColumnCodec codec = codecs.apply(encrypted.column());
    List<@Nullable Object> values = new ArrayList<>(arguments.size());
    for (Argument argument : arguments) {
      values.add(read(encrypted, argument));
    }
    List<@Nullable String> stored = codec.storeAll(values);
    for (int row = 0; row < stored.size(); row++) {
      String each = stored.get(row);
      if (each == null) {
        setters.add(nothing(codec, arguments.get(row)));
      } else {
        checkOtherColumns(encrypted, each);
        setters.add(bound(codec, each, arguments.get(row)));
      }
    }
    return setters;
  }

  /** An instant that is only carried would make the result's type one with a zone. */
  private @Nullable Object read(Encrypted parameter, Argument argument) throws SQLException {
    ArgumentValues values = connection.values();
    return parameter.role() == InputRole.CARRY
        ? values.read(argument.supplied())
        : values.readLocal(argument.supplied(), parameter.role() != InputRole.STORE);
  }

  private @Nullable String encrypt(Encrypted parameter, Object value) throws SQLException {
    return parameter.encrypt(value, codecs, connection.planning().catalog().collations());
  }

  private void checkOtherColumns(Encrypted parameter, String stored) throws SQLException {
    List<ProtectedColumn> columns = parameter.columns();
    for (int i = 1; i < columns.size(); i++) {
      codecs.apply(columns.get(i)).checkFits(stored);
    }
  }

  private static Setter bound(ColumnCodec codec, String stored, Argument argument) {
    Ciphertext sent = codec.sent(stored);
    if (argument.supplied().value() instanceof Integer
        && sent.value() instanceof Long number
        && number == number.intValue()) {
      // As a BIGINT it would widen the result of COALESCE or CASE.
      return (real, at) -> real.setInt(at, number.intValue());
    }
    // PostgreSQL gives such a parameter the column's type, which decides how citext compares.
    boolean untyped = Integer.valueOf(Types.OTHER).equals(argument.supplied().sqlType());
    return untyped ? sent::bindUntyped : sent::bind;
  }

  /** A NULL of the type that the application named would not suit a column of another type. */
  private static Setter nothing(ColumnCodec codec, Argument argument) {
    return codec.changesType() ? (real, at) -> real.setNull(at, Types.NULL) : argument.setter();
  }

  private @Nullable Setter array(
      Encrypted parameter, ColumnCodec codec, Object value, Argument argument) throws SQLException {
    if (value instanceof String text && connection.planning().habits().takesArraysAsText()) {
      String stored =
          parameter.encryptArrayText(text, codecs, connection.planning().catalog().collations());
      return stored == null ? null : (real, at) -> real.setObject(at, stored, Types.OTHER);
    }
    if (!(value instanceof List<?> elements)) {
      throw Errors.wrongType(
          codec.column().toString(), "an array is expected", "Pass one from createArrayOf.");
    }
    List<@Nullable Object> sent = new ArrayList<>(elements.size());
    for (Object element : elements) {
      String stored = element == null ? null : encrypt(parameter, element);
      if (stored == null && element != null) {
        return null;
      }
      sent.add(stored == null ? null : codec.sent(stored).value());
    }
    String given = codec.changesType() ? null : argument.elementType();
    boolean typeless = given == null && sent.stream().allMatch(element -> element == null);
    String type = typeless ? codec.column().column().type().name() : given;
    Array array = EncryptedArrays.create(connection.real(), type, sent);
    return (real, at) -> real.setArray(at, array);
  }

  private Setter masked(Parameter.Masked parameter, @Nullable Object value, Argument argument)
      throws SQLException {
    Object standIn = value == null ? null : parameter.standIn().of(value);
    if (standIn instanceof List<?> elements) {
      Array array =
          EncryptedArrays.create(
              connection.real(), argument.elementType(), new ArrayList<>(elements));
      return (real, at) -> real.setArray(at, array);
    } else if (standIn == null) {
      // Reading the value has used up a stream.
      return argument.supplied().isStream()
          ? (real, at) -> real.setObject(at, value)
          : argument.setter();
    }
    return (real, at) -> real.setObject(at, standIn);
  }
}
