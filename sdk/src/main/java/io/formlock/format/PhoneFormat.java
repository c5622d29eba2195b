package io.formlock.format;

import io.formlock.format.Traits.Letters;
import java.util.regex.Pattern;

/** A telephone number as people write one, perhaps with an extension. */
final class PhoneFormat extends DigitsFormat {
  private static final String SEPARATORS = " +-./(),;#*";
  private static final Rules RULES = new Rules("phone", 3, 30, 64, SEPARATORS, "+1 (###) ###-####");
  private static final String DIGITS_AND_SEPARATORS = "[0-9" + Pattern.quote(SEPARATORS) + "]+";
  private static final Pattern WITH_EXTENSION =
      Pattern.compile(DIGITS_AND_SEPARATORS + "(?i:x|ext|extension)[:=]?" + DIGITS_AND_SEPARATORS);

  PhoneFormat(FormatOptions options) {
    super(RULES, options);
  }

  @Override
  boolean allowsLetters(String value) {
    return WITH_EXTENSION.matcher(value).matches();
  }

  @Override
  public Traits traits() {
    return traits(Letters.TRANSPARENT, ", the word that marks an extension");
  }
}
