package io.formlock.format;

import io.formlock.format.Traits.LooseMatch;
import java.util.Map;
import java.util.Random;

/** Text with an at sign, whose top-level domain, or whole domain, stays in the clear. */
final class EmailFormat extends TextFormat {
  private static final int MAX_LENGTH = 1000;

  private final boolean keepsDomain;

  EmailFormat(FormatOptions options) {
    this(options, "domain".equals(options.allow("format", "keep").get("keep")));
  }

  private EmailFormat(FormatOptions options, boolean keepsDomain) {
    super("email", MAX_LENGTH, keepsDomain ? Keep.NOTHING : Keep.of(options));
    this.keepsDomain = keepsDomain;
  }

  @Override
  void check(String value) {
    super.check(value);
    int at = value.lastIndexOf('@');
    if (at < 0) {
      throw invalid("has no @");
    }
    if (at == 0 || at == lengthWithoutPadding(value) - 1) {
      throw invalid("has nothing " + (at == 0 ? "before" : "after") + " its @");
    }
    for (int i = 0; i < value.length(); i++) {
      // Loose collations ignore these, so two spellings of one address would compare unequal.
      if (value.charAt(i) < ' ' || value.charAt(i) == 0x7F) {
        throw invalid("holds a tab, a line break or another control character");
      }
    }
  }

  /**
   * Only a plain host name shows. Anything else after the at sign, such as an IP address or a name
   * in brackets, may be personal. Every test here is on classes, so ciphertext gets the same
   * answer.
   */
  @Override
  int clearFrom(String value) {
    int domain = value.lastIndexOf('@') + 1;
    int end = lengthWithoutPadding(value);
    int lastLabel = domain;
    for (int at = domain; at < end; ) {
      int codePoint = value.codePointAt(at);
      at += Character.charCount(codePoint);
      if (codePoint == '.') {
        lastLabel = at;
      } else if (codePoint != '-' && !EditableValue.hasClass(codePoint)) {
        return end;
      }
    }
    if (lastLabel < end && isDigit(value.charAt(lastLabel))) {
      return end;
    }
    return keepsDomain ? domain : lastLabel > domain ? lastLabel : end;
  }

  private static int lengthWithoutPadding(String value) {
    int end = value.length();
    while (value.charAt(end - 1) == ' ') {
      end--;
    }
    return end;
  }

  @Override
  public ClearParts clearParts() {
    return new ClearParts(0, 0, keepsDomain);
  }

  @Override
  void define(Map<String, Object> definition) {
    super.define(definition);
    if (keepsDomain) {
      definition.put("keep", "domain");
    }
  }

  @Override
  public Traits traits() {
    return traits(
        LooseMatch.SAFE_FOR_ASCII, keepsDomain ? ", the domain" : ", the top-level domain");
  }

  @Override
  String sample(Random random) {
    return word(random) + "." + word(random) + "@" + word(random) + ".example";
  }
}
