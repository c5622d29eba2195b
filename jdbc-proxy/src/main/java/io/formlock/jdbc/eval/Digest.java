package io.formlock.jdbc.eval;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A key's SHA-256, which stands for it where only its equality to other keys matters. */
public record Digest(long first, long second, long third, long fourth) {
  /** The bytes of a key above which hashing it is worth the time. */
  public static final int LARGE = 1024;

  /** The key itself if it takes no more than so many bytes, or else its digest. */
  public static Object ifLarger(Object key, int bytes) {
    if (HeapSize.of(key) <= bytes) {
      return key;
    }
    MessageDigest sha;
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException everyJdkHasIt) {
      throw new IllegalStateException(everyJdkHasIt);
    }
    add(key, sha);
    ByteBuffer hash = ByteBuffer.wrap(sha.digest());
    return new Digest(hash.getLong(), hash.getLong(), hash.getLong(), hash.getLong());
  }

  /** Each part begins with its length, so that two keys never give the same bytes. */
  private static void add(@Nullable Object part, MessageDigest sha) {
    if (part == null) {
      sha.update(header(-1, 0).rewind());
    } else if (part instanceof List<?> parts) {
      parts.forEach(each -> add(each, sha));
    } else if (part instanceof Bytes bytes) {
      sha.update(header(bytes.array().length, 0).rewind());
      sha.update(bytes.array());
    } else {
      // A collation's key is not valid Unicode, so no character set could encode it.
      String text = part.toString();
      ByteBuffer chars = header(text.length(), 2 * text.length());
      chars.asCharBuffer().put(text);
      sha.update(chars.rewind());
    }
  }

  private static ByteBuffer header(int length, int room) {
    return ByteBuffer.allocate(Integer.BYTES + room).putInt(length);
  }

  /** Leaves the hash out, since it could confirm a guess at plaintext. */
  @Override
  public String toString() {
    return "a digest";
  }
}
