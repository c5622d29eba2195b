package io.formlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.operations.csv.Direction;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Encrypts or decrypts a stream of values, writing one to a line or all as JSON. */
record ValueLines(Direction direction, FieldCipher cipher, boolean json) {
  private static final int BATCH = 1024;

  /** Returns how many values there were. A fault calls its value {@code noun} 1, 2 and so on. */
  long write(Iterator<String> values, String noun, OutputStream output) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(output, UTF_8));
    JsonWriter array = new JsonWriter(out);
    if (json) {
      array.beginObject().name("values").beginArray();
    }
    long count = 0;
    while (values.hasNext()) {
      for (String result : convert(nextBatch(values, noun, count), noun, count)) {
        count++;
        if (json) {
          array.value(result);
        } else if (result.contains("\n") || result.contains("\r")) {
          throw new InvalidValueException(
              noun + " " + count + ": the result has a line break; give --json");
        } else {
          out.append(result).append('\n');
        }
      }
    }
    if (json) {
      array.endArray().endObject();
      out.append('\n');
    }
    out.flush();
    return count;
  }

  private List<String> nextBatch(Iterator<String> values, String noun, long before) {
    List<String> batch = new ArrayList<>();
    while (batch.size() < BATCH && values.hasNext()) {
      String value = values.next();
      try {
        batch.add(direction.canonical(cipher, value));
      } catch (InvalidValueException e) {
        throw new InvalidValueException(
            noun + " " + (before + batch.size() + 1) + ": " + e.getMessage());
      }
    }
    return batch;
  }

  private List<String> convert(List<String> batch, String noun, long before) {
    return direction.applyAll(cipher, batch, index -> noun + " " + (before + index + 1));
  }
}
