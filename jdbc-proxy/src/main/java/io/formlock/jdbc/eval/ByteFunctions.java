package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.MY;
import static io.formlock.jdbc.eval.Functions.PG_MY;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.function.Function;

/** Functions of a text's bytes, which must be UTF-8. */
final class ByteFunctions {
  private ByteFunctions() {}

  static void define(Functions functions) {
    functions.add(MY, "LENGTH", 1, 1, call -> length(call, 1));
    functions.add(ALL, "OCTET_LENGTH", 1, 1, call -> length(call, 1));
    functions.add(ALL, "BIT_LENGTH", 1, 1, call -> length(call, 8));
    functions.add(ALL, "ASCII", 1, 1, ByteFunctions::ascii);
    functions.add(PG_MY, "MD5", 1, 1, call -> digest(call, "MD5"));
    functions.add(MY, "SHA SHA1", 1, 1, call -> digest(call, "SHA-1"));
    functions.add(
        MY,
        "SHA2",
        2,
        2,
        call -> digest(call, call.argument(1).constant() ? "SHA-" + call.integer(1).get() : ""));
  }

  private static Expr ofBytes(Call call, Expr text, Type type, Function<byte[], Object> function)
      throws SQLException {
    requireUtf8(call);
    return text.map(
        type, value -> function.apply(((String) value).getBytes(StandardCharsets.UTF_8)));
  }

  private static void requireUtf8(Call call) throws SQLException {
    Environment env = call.env();
    if ((env.isMysql() && !env.collation(call.textType()).name().startsWith("utf8"))
        || (env.isPostgres() && !env.setting("server_encoding").equals("UTF8"))) {
      throw env.unsupported(call.name() + "() on text that is not stored as UTF-8");
    }
  }

  /** PostgreSQL counts a CHAR's padding in bytes, but not in bits. */
  private static Expr length(Call call, long perByte) throws SQLException {
    Expr text = call.argument(0).kind().isText() && perByte == 1 ? call.argument(0) : call.text(0);
    return ofBytes(
        call,
        text,
        perByte > 1 && call.env().isMysql()
            ? Type.of(TypeKind.BIGINT, 10, 0)
            : TextFunctions.lengthType(call),
        bytes -> bytes.length * perByte);
  }

  private static Expr ascii(Call call) throws SQLException {
    requireUtf8(call);
    Environment env = call.env();
    return call.text(0)
        .map(
            Type.of(TypeKind.INTEGER, env.isMysql() ? 2 : 10, 0),
            value -> {
              String text = (String) value;
              if (text.isEmpty()) {
                return env.isH2() ? null : (Object) 0L;
              }
              return (long)
                  switch (env.product()) {
                    case H2 -> text.charAt(0);
                    case POSTGRESQL -> text.codePointAt(0);
                    case MYSQL -> text.getBytes(StandardCharsets.UTF_8)[0] & 0xFF;
                  };
            });
  }

  private static Expr digest(Call call, String algorithm) throws SQLException {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      Type type = call.env().isMysql() ? Type.text(TypeKind.VARCHAR, null) : call.textType();
      return ofBytes(
          call, call.text(0), type, bytes -> HexFormat.of().formatHex(digest.digest(bytes)));
    } catch (NoSuchAlgorithmException unknown) {
      throw call.unsupported();
    }
  }
}
