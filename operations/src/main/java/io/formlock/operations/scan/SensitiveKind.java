package io.formlock.operations.scan;

import io.formlock.jdbc.schema.Column;
import java.sql.Types;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The kinds of sensitive value, by the names that people give their columns. A name counts only if
 * it ends in the kind's word, so {@code work_email} does and {@code email_subject} does not.
 */
enum SensitiveKind {
  EMAIL("email addresses", "e?mail_?(address|addr|adr|id)|e_?mail|\\bmail", "email", ".+@.+"),
  IP(
      "IP addresses",
      "ip(v[46])?_?(address|addr)|\\bip(v[46])?|(remote|client|login)_?(addr|ip)",
      "ipv4",
      "(?i)[\\da-f]*[.:][\\da-f.:/]+"),
  IBAN("IBANs", "iban", "iban", "(?i)[a-z]{2}\\d\\d[\\w -]{11,}"),
  CARD(
      "card numbers",
      "(credit|debit|payment)_?card|(card|\\bcc)_?#|\\b(pan|ccn|cc|card)",
      "card-number",
      "(\\d[ .-]?){12,19}"),
  CARD_CODE(
      "card security codes",
      "\\b(card)?(cvv|cvc|csc)|card_?(security_?)?code",
      "digits",
      "\\d{3,4}"),
  SSN(
      "Social Security numbers",
      "ssn|social_?security|\\bsoc_?sec|\\bss_?#",
      "us-ssn",
      "(\\d[ .-]?){7,9}"),
  PHONE(
      "phone numbers",
      "phone|mobile|msisdn|telefono?|whats_?app|\\b(tel|cell|fax|mob|ph)|contact_?#",
      "phone",
      "(?i)([\\s+()./#-]*\\d){6}[\\d\\s+()./#,;ext-]*"),
  GOVERNMENT_ID(
      "government identifiers",
      "passport|(drivers?|driver_s|driving)_?licen[cs]e|(national|tax|taxpayer|citizen|voter)_?(id|#)"
          + "|national_?insurance|aadhaar|\\b(dl_?#|nino?|tin|itin|sin|cpf|dni|pesel|bsn)",
      "text",
      "(?=.*\\d).{5,40}"),
  ACCOUNT(
      "bank account numbers",
      "bank_?(account|acct)|(account|acct|routing)_?#|sort_?code|\\bacc_?#",
      "digits",
      "(?=.*\\d).{5,40}"),
  HEALTH(
      "health records",
      "medical_?(record|history|notes?)|diagnos[ie]s(_?code)?|medications?|allerg(y|ies)"
          + "|(nhs|medicare|medicaid|insurance)_?#|\\bmrn",
      "text",
      ".*"),
  BIRTH_DATE(
      "dates of birth",
      "birth_?(date|day|dt)|date_?of_?birth|date_?birth|\\b(dob|bday|born(_on|_at)?)",
      "date",
      ".*\\d.*"),
  NAME(
      "people's names",
      "(first|last|middle|given|family|maiden|birth|sur|fore)_?(name|nm)|\\b[flm]_?name"
          + "|(card|account)_?holder|name_?on_?card|next_?of_?kin|("
          + Words.PEOPLE
          + ")s?_?(full_?)?(name|nm)",
      "text",
      "\\D*\\p{L}\\D*"),
  ADDRESS(
      "postal addresses",
      "(?<!mac|web|url|wallet|server|host|memory|contract|bind)(?<!(mac|web|url|wallet|server|host|memory|contract|bind)_)"
          + "(address|\\baddr)(_?line)?|street(_?name)?",
      "text",
      "(?!\\w+://).*\\p{L}.* .*|.* .*\\p{L}.*"),
  POSTCODE("postal codes", "(post|postal|zip)_?(code|cd)|\\bzip", "text", ".{3,12}"),
  INCOME("incomes", "salary|\\b(wage|(annual|monthly|household)_?income)", "text", ".*\\d.*");

  /** The patterns' parts. An enum's constants cannot use its own static fields. */
  private static final class Words {
    static final String PEOPLE =
        "customer|cust|client|patient|employee|emp|person|contact|member|student|holder|recipient"
            + "|guardian|spouse|beneficiary|applicant|candidate|passenger|guest|subscriber|donor";
    static final String NUMBER = "(number|num|nbr|no|nr)";

    /** What may follow a kind's word without changing what the column holds. */
    static final String TAIL =
        "(_?(" + NUMBER + "|home|work|primary|secondary|alt|raw|plain|normalized|value|text))*";

    static final Pattern BOUNDARY =
        Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
    static final Pattern FLAG =
        Pattern.compile("(is|has|use|show|hide|allow|send|verify|num|max|min)_.*");
    static final Pattern BARE_NAME = Pattern.compile("((full|display|legal|real|nick)_?)?name");
    static final Pattern TABLE_OF_PEOPLE =
        Pattern.compile(
            ".*("
                + PEOPLE
                + "|user|people|staff|profile|lead|doctor|teacher)s?(_?(info|data|details?))?");
  }

  final String noun;

  /** The format to try first on a column of text. */
  final String format;

  private final Pattern names;
  private final Pattern values;

  /** In {@code names}, words are joined by underscores and {@code #} is any word for "number". */
  SensitiveKind(String noun, String names, String format, String values) {
    this.noun = noun;
    this.format = format;
    this.names =
        Pattern.compile(
            "("
                + names.replace("\\b", "(?<![a-z])").replace("#", Words.NUMBER)
                + ")"
                + Words.TAIL
                + "$");
    this.values = Pattern.compile(values, Pattern.DOTALL);
  }

  /** What a column's name suggests. */
  static Optional<SensitiveKind> byName(String table, String column) {
    String name = words(column.replace("#", " no"));
    if (Words.FLAG.matcher(name).matches()) {
      return Optional.empty();
    } else if (Words.BARE_NAME.matcher(name).matches()) {
      boolean people =
          name.startsWith("full") || Words.TABLE_OF_PEOPLE.matcher(words(table)).matches();
      return people ? Optional.of(NAME) : Optional.empty();
    } else if (name.matches(Words.NUMBER)) {
      return byName("", words(table).replaceFirst("s$", "") + " number"); // as in cards.number
    }
    return Stream.of(values()).filter(kind -> kind.names.matcher(name).find()).findFirst();
  }

  /** A name's words in lower case, joined by underscores, without its digits. */
  static String words(String name) {
    return Words.BOUNDARY
        .splitAsStream(name.replaceAll("(?i)ipv[46]", "ip"))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining("_"))
        .toLowerCase(Locale.ROOT);
  }

  /** Whether a column of this type could hold such values, rather than a flag or a reference. */
  boolean suits(Column.Type type) {
    return switch (type.jdbcType()) {
      case Types.CHAR, Types.VARCHAR -> type.width() > 2;
      case Types.INTEGER, Types.BIGINT, Types.NUMERIC ->
          Set.of(CARD, SSN, PHONE, GOVERNMENT_ID, ACCOUNT, POSTCODE, INCOME).contains(this);
      case Types.DATE, Types.TIMESTAMP -> this == BIRTH_DATE;
      case Types.OTHER ->
          type.name().startsWith("json")
              || (this == IP && type.name().startsWith("inet"))
              || (this == BIRTH_DATE && type.name().startsWith("timestamp"))
              || (this == INCOME && type.name().matches("money|real|float.*|double.*"));
      default -> false;
    };
  }

  /** Whether a value could be of this kind. Far less is asked than when a name gives no hint. */
  boolean resembles(String value) {
    return values.matcher(value.strip()).matches();
  }
}
