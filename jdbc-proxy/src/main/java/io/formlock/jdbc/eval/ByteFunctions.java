package io.formlock.jdbc.eval;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Functions of a text's bytes, which must be UTF-8. */
public final class ByteFunctions {
  private ByteFunctions() {}

  private static Expr ofBytes(Call call, Expr text, Type type, Function<byte[], Object> function)
      throws SQLException {
    requireUtf8(call);
    return text.map(
        type, value -> function.apply(((String) value).getBytes(StandardCharsets.UTF_8)));
  }

  private static void requireUtf8(Call call) throws SQLException {
    Environment env = call.env();
    if (!env.types().isUtf8(env, call.textType())) {
      throw env.unsupported(call.name() + "() on text that is not stored as UTF-8");
    }
  }

  /** A CHAR's padding counts in bytes, but not in bits. */
  public static Expr length(Call call, Type type, long perByte) throws SQLException {
    Expr text = call.argument(0).kind().isText() && perByte == 1 ? call.argument(0) : call.text(0);
    return ofBytes(call, text, type, bytes -> bytes.length * perByte);
  }

  /** The number of a text's first character, or {@code ofEmpty} if it has none. */
  public static Expr ascii(
      Call call, Type type, ToIntFunction<String> first, @Nullable Long ofEmpty)
      throws SQLException {
    requireUtf8(call);
    return call.text(0)
        .map(
            type,
            text ->
                ((String) text).isEmpty()
                    ? ofEmpty
                    : Long.valueOf(first.applyAsInt((String) text)));
  }

  public static Expr digest(Call call, Type type, String algorithm) throws SQLException {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);

      return ofBytes(
          call, call.text(0), type, bytes -> HexFormat.of().formatHex(digest.digest(bytes)));
    } catch (NoSuchAlgorithmException unknown) {
      throw call.unsupported();
    }
  }
}
