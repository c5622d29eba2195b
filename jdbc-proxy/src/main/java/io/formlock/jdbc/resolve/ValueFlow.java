package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.InputGroup.Use;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.resolve.Value.Computed;
import io.formlock.jdbc.resolve.Value.Free;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.TypeName;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/**
 * The few things that can be done with a value: compare it, choose it, fold its case, cast it,
 * return it and store it. Each gives free inputs their field, or notes that plaintext is needed.
 * Anything else goes through {@link #plaintext}.
 */
final class ValueFlow {
  private final SyntaxTree tree;
  private final Semantics semantics;
  private final Inputs inputs;
  private final Findings found;

  ValueFlow(SyntaxTree tree, Semantics semantics, Inputs inputs, Findings found) {
    this.tree = tree;
    this.semantics = semantics;
    this.inputs = inputs;
    this.found = found;
  }

  /** An operation that needs its operands' own values. */
  Value plaintext(SqlNode node, Reason reason, String construct, List<Value> operands) {
    Value result = Value.PLAIN;
    for (Value operand : operands) {
      for (Value leaf : operand.leaves()) {
        if (leaf instanceof Cipher cipher) {
          found.need(new Need(node, cipher.column(), reason, construct));
          decrypted(cipher);
          result = new Computed(cipher.column());
        } else if (leaf instanceof Free free) {
          free.group().use(Use.PLAIN);
        } else if (leaf instanceof Computed) {
          result = leaf;
        }
      }
    }
    return result;
  }

  /** A test of two values for equality. */
  Value compare(SqlNode node, String construct, Value left, Value right) {
    if (left instanceof Value.Row one
        && right instanceof Value.Row other
        && one.fields().size() == other.fields().size()) {
      Value result = Value.PLAIN;
      for (int i = 0; i < one.fields().size(); i++) {
        result =
            either(result, compare(node, construct, one.fields().get(i), other.fields().get(i)));
      }
      return result;
    } else if (areArrays(List.of(left, right))) {
      return compare(
          node, construct, element(node, construct, left), element(node, construct, right));
    } else if (left instanceof Value.Null || right instanceof Value.Null) {
      return either(test(left, Use.NULL_COMPARED), test(right, Use.NULL_COMPARED));
    } else if (left instanceof Free one && right instanceof Free other) {
      one.group().join(other.group());
      one.group().use(Use.EQUATED);
      return Value.PLAIN;
    } else if (left instanceof Free && right instanceof Cipher) {
      return compare(node, construct, right, left);
    } else if (left instanceof Cipher cipher && right instanceof Free free) {
      if (!equatable(cipher)) {
        return plaintext(node, Reason.EQUALITY, construct, List.of(left, right));
      }
      free.group().meet(cipher.columns(), InputRole.SEARCH);
      if (!cipher.folds().isEmpty()) {
        free.group().use(Use.FOLDED);
      }
      found.read(cipher.columns());
      return Value.PLAIN;
    } else if (left instanceof Cipher one && right instanceof Cipher other) {
      Cipher both = combine(List.of(one, other));
      if (CiphertextRules.sameField(both.columns())) {
        return equate(node, construct, both);
      }
    }
    return plaintext(
        node, Reason.MIXED, construct + " with another kind of value", List.of(left, right));
  }

  /** Telling a value's rows apart, as grouping and DISTINCT do. */
  Value equate(SqlNode node, String construct, Value value) {
    Value result = Value.PLAIN;
    for (Value leaf : value.leaves()) {
      if (leaf instanceof Free free) {
        free.group().use(Use.EQUATED);
      } else if (leaf instanceof Cipher cipher && equatable(cipher)) {
        found.read(cipher.columns());
      } else {
        result = either(result, plaintext(node, Reason.EQUALITY, construct, List.of(leaf)));
      }
    }
    return result;
  }

  /** A test for NULL or the empty string, or a count, none of which encryption changes. */
  Value test(Value value, Use test) {
    Value result = Value.PLAIN;
    for (Value leaf : value.leaves()) {
      if (leaf instanceof Free free) {
        free.group().use(test);
      } else if (leaf instanceof Computed) {
        result = leaf;
      }
    }
    return result;
  }

  /** A value that is one of several, as in CASE, COALESCE or UNION. */
  Value choose(SqlNode node, String construct, List<Value> alternatives) {
    List<Value> values = alternatives.stream().filter(v -> !(v instanceof Value.Null)).toList();
    if (values.size() <= 1) {
      return values.isEmpty() ? Value.NULL : values.get(0);
    }
    if (areArrays(values)) {
      return new Value.Array(
          choose(
              node,
              construct,
              values.stream().map(array -> element(node, construct, array)).toList()));
    }
    List<Cipher> ciphers = only(Cipher.class, values);
    List<InputGroup> groups = only(Free.class, values).stream().map(Free::group).toList();
    if (groups.size() == values.size()) {
      groups.forEach(groups.get(0)::join);
      return Collections.max(only(Free.class, values), Comparator.comparing(Free::typing));
    } else if (ciphers.size() + groups.size() == values.size()) {
      Cipher all = combine(ciphers);
      if (CiphertextRules.sameField(all.columns())) {
        groups.forEach(group -> group.meet(all.columns(), InputRole.CARRY));
        return new Cipher(
            all.columns(), concat(all.carried(), groups), all.folds(), all.recollated());
      }
    }
    return plaintext(node, Reason.MIXED, construct + " with another kind of value", values);
  }

  /** {@code lower} or {@code upper}. */
  Value fold(SqlNode node, String construct, TextStep step, Value value) {
    if (value instanceof Cipher cipher
        && cipher.carried().isEmpty()
        && CiphertextRules.unchangedBy(step, cipher.columns(), semantics)) {
      return value;
    } else if (value instanceof Cipher cipher
        && CiphertextRules.foldable(cipher.columns(), semantics)
        && CiphertextRules.lacksLookalikes(cipher.columns())
        && !found.isPinned(node)) {
      cipher.carried().forEach(group -> group.use(Use.FOLDED));
      found.folded(node);
      return new Cipher(
          cipher.columns(),
          cipher.carried(),
          concat(cipher.folds(), List.of(node)),
          cipher.recollated());
    }
    return value instanceof Value.Null
        ? value
        : plaintext(node, Reason.OPERATION, construct, List.of(value));
  }

  Value cast(SqlNode node, TypeName type, Value value) {

    if (value instanceof Free free) {
      free.group().cast(type);
      return free.typing() == Value.Typing.OWN ? new Free(free.group(), Value.Typing.CAST) : free;
    } else if (value instanceof Value.Null) {
      return value;
    } else if (value instanceof Value.Array array && type.dimensions() == 1) {
      return new Value.Array(cast(node, type, array.element()));
    } else if (value instanceof Cipher cipher
        && CastRules.keeps(type, cipher.columns(), semantics)) {
      boolean recollated =
          cipher.recollated()
              || cipher.columns().stream().anyMatch(c -> CastRules.recollates(type, c, semantics));
      return new Cipher(cipher.columns(), cipher.carried(), cipher.folds(), recollated);
    }
    return plaintext(node, Reason.OPERATION, "a cast to " + type.name(), List.of(value));
  }

  /** Any one element of an array. */
  Value element(SqlNode node, String construct, Value array) {
    if (array instanceof Value.Array known) {
      return known.element();
    } else if (array instanceof Free free) {
      inputs.areArrays(free.group());
      return new Free(free.group(), Value.Typing.ARRAY_ELEMENT);
    }
    return array instanceof Value.Null
        ? array
        : plaintext(node, Reason.OPERATION, construct, List.of(array));
  }

  /** A value that the application reads. */
  void returned(SqlNode node, Value value) {
    Value scalar = value instanceof Value.Array array ? array.element() : value;
    if (scalar instanceof Cipher cipher) {
      found.read(cipher.columns());
      decrypted(cipher);
    } else if (scalar instanceof Free free) {
      free.group().use(Use.RETURNED);
      if (free.typing() != Value.Typing.ARRAY_ELEMENT) {
        free.group().use(Use.RETURNED_WHOLE);
      }
      keepsOwnType(free);
    } else {
      plaintext(
          node, Reason.OPERATION, "returning it inside a row or a nested array", List.of(value));
    }
  }

  /** Notes that a value's own type shows in the result. */
  void keepsOwnType(Value value) {
    if (value instanceof Free free && free.typing() == Value.Typing.OWN) {
      free.group().use(Use.OWN_TYPE);
    }
  }

  /** A value that is written to a column. */
  void store(Attribute target, Value value) throws SQLException {
    ProtectedColumn column = target.value().secret();
    ProtectedColumn secret = value.secret();
    if (column == null && secret != null) {
      throw Errors.refused(
          secret
              + " is encrypted, and its value would be written to the unprotected column "
              + target.name(),
          "Add that column to field '"
              + secret.field().name()
              + "' and copy the value unchanged, or read and write it in the application.");
    } else if (column == null) {
      value.leaves().stream()
          .filter(Free.class::isInstance)
          .forEach(free -> ((Free) free).group().use(Use.PLAIN));
      return;
    }
    found.write(column);
    if (value instanceof Free free) {
      free.group().meet(List.of(column), InputRole.STORE);
    } else if (value instanceof Cipher cipher
        && CiphertextRules.sameField(List.of(cipher.column(), column))) {
      copy(cipher, column);
    } else if (!(value instanceof Value.Null)) {
      throw Errors.refused(
          column
              + " is encrypted, and is given a value that the database would work out or take from "
              + (secret == null ? "an unprotected column" : secret),
          "Give it a parameter, a literal or a column of field '"
              + column.field().name()
              + "'; work out any other value in the application.");
    }
  }

  private void copy(Cipher cipher, ProtectedColumn target) throws SQLException {
    for (ProtectedColumn source : cipher.columns()) {
      if (!CiphertextRules.copyable(source, target, semantics)) {
        throw Errors.refused(
            source
                + " is copied to "
                + target
                + ", whose type, character set or collation may not keep its ciphertext",
            "Declare both columns alike, or read and write the value in the application.");
      }
    }
    cipher.carried().forEach(group -> group.meet(List.of(target), InputRole.STORE));
    found.read(cipher.columns());
    if (!CiphertextRules.decryptsWhenFolded(cipher.columns())) {
      for (SqlNode fold : cipher.folds()) {
        TextEdit guard = FoldGuard.of(fold, cipher.column(), tree, semantics);
        if (guard == null) {
          found.pin(List.of(fold));
        } else {
          found.edits.put(fold, guard);
        }
      }
    }
  }

  /** Notes that a ciphertext is going to be decrypted. */
  private void decrypted(Cipher cipher) {
    if (!cipher.folds().isEmpty() && !CiphertextRules.decryptsWhenFolded(cipher.columns())) {
      found.pin(cipher.folds());
    }
  }

  /** The result of a condition made of two others: computed if either is. */
  static Value either(Value one, Value other) {
    return one instanceof Computed ? one : other;
  }

  /** An input beside an array is one too, as the {@code '{}'} in COALESCE is. */
  private static boolean areArrays(List<Value> values) {
    return values.stream().anyMatch(Value.Array.class::isInstance)
        && values.stream().allMatch(value -> value instanceof Value.Array || value instanceof Free);
  }

  private static boolean equatable(Cipher cipher) {
    return !cipher.recollated() && CiphertextRules.equatable(cipher.columns());
  }

  private static Cipher combine(List<Cipher> ciphers) {
    return new Cipher(
        ciphers.stream().flatMap(cipher -> cipher.columns().stream()).distinct().toList(),
        ciphers.stream().flatMap(cipher -> cipher.carried().stream()).distinct().toList(),
        ciphers.stream().flatMap(cipher -> cipher.folds().stream()).distinct().toList(),
        ciphers.stream().anyMatch(Cipher::recollated));
  }

  private static <T> List<T> only(Class<T> type, List<Value> values) {
    return values.stream().filter(type::isInstance).map(type::cast).toList();
  }

  static <T> List<T> concat(List<? extends T> one, List<? extends T> other) {
    return Stream.<T>concat(one.stream(), other.stream()).toList();
  }
}
