package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds one value of the current row. Each step of a query reads slots and fills others. */
class Slot {
  @Nullable Object value;

  /** If the value is still ciphertext, the column that it came from. */
  @Nullable Leaf sealedBy;

  /** Whether its value has digits beyond its type's scale, which only arithmetic sees. */
  boolean hidesDigits;

  private Type type = Type.NULL;

  Type type() {
    return type;
  }

  void setType(Type known) {
    type = known;
  }

  /** The expression that reads the slot. */
  Expr read() {
    Expr held = Expr.variable(type, () -> value);
    return hidesDigits ? held.shown() : held;
  }

  static @Nullable Object[] save(List<? extends Slot> slots) {
    @Nullable Object[] row = new Object[slots.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = slots.get(i).value;
    }
    return row;
  }

  static void restore(List<? extends Slot> slots, @Nullable Object[] row, int from) {
    for (int i = 0; i < slots.size(); i++) {
      slots.get(i).value = row[from + i];
    }
  }

  static void clear(List<? extends Slot> slots) {
    slots.forEach(slot -> slot.value = null);
  }
}
