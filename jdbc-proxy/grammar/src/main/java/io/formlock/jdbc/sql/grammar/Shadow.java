package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Makes the shadow of a statement that the grammar reads: one token for each of the lexer's, marked
 * with what it means in this dialect and in this place. Calcite's own lexer never sees the text.
 */
final class Shadow implements DialectParserConstants {
  private static final Map<String, Integer> SYMBOLS =
      Map.ofEntries(
          Map.entry("(", LPAREN),
          Map.entry(")", RPAREN),
          Map.entry("[", LBRACKET),
          Map.entry("]", RBRACKET),
          Map.entry("{", LBRACE),
          Map.entry("}", RBRACE),
          Map.entry(",", COMMA),
          Map.entry(".", DOT),
          Map.entry("*", STAR),
          Map.entry("=", EQ),
          Map.entry(":", COLON),
          Map.entry("::", DOUBLE_COLON),
          Map.entry(":=", ASSIGN));

  /** The kinds of token that no word gets just by being spelt like the kind's name. */
  private static final Set<Integer> ROLES =
      Set.of(
          EOF,
          IDENTIFIER,
          STRING_LITERAL,
          NUMERIC_LITERAL,
          BYTES_LITERAL,
          HOOK,
          VARIABLE_NAME,
          MODIFIER,
          NILADIC,
          NEXT_VALUE,
          TIME_UNIT,
          TRIM_SIDE,
          CONVERT_TO_TYPE,
          SET_MINUS);

  private static final Map<String, Integer> KEYWORDS = keywords();

  /** The kind of an operator that the grammar knows only by its power. */
  private static final int OTHER_SYMBOL = tokenImage.length;

  private final Syntax syntax;
  private final Set<String> reserved;
  private boolean afterDuplicateKey;

  private Shadow(Syntax syntax) {
    this.syntax = syntax;
    this.reserved = syntax.language().vocabulary().reserved();
  }

  /** Gives a token that stands before the first, and from which {@code next} leads to them all. */
  static Token of(List<io.formlock.jdbc.sql.lex.Token> tokens, Syntax syntax) {
    Token head = link(tokens);
    Token end = pairBrackets(head);
    Shadow shadow = new Shadow(syntax);
    for (Token token = head.next; token != end; token = token.next) {
      shadow.classify(token);
    }
    for (Token token = end.previous; token != head; token = token.previous) {
      token.opensQuery = opensQuery(token);
      Operators.setPowers(token, syntax);
    }
    return head;
  }

  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new HashMap<>();
    for (int kind = 0; kind < tokenImage.length; kind++) {
      if (!ROLES.contains(kind) && !SYMBOLS.containsValue(kind)) {
        keywords.put(tokenImage[kind].replace("_>", ">").replace("<", "").replace(">", ""), kind);
      }
    }
    return keywords;
  }

  private static Token link(List<io.formlock.jdbc.sql.lex.Token> tokens) {
    Token head = new Token(EOF);
    head.previous = head;
    head.partner = head;
    Token last = head;
    for (io.formlock.jdbc.sql.lex.Token source : tokens) {
      last = append(last);
      last.source = source;
      last.kind =
          switch (source.kind()) {
            case WORD, QUOTED_NAME -> IDENTIFIER;
            case STRING -> STRING_LITERAL;
            case NUMBER -> NUMERIC_LITERAL;
            case BYTES -> BYTES_LITERAL;
            case PARAMETER -> HOOK;
            case VARIABLE -> VARIABLE_NAME;
            case SYMBOL -> SYMBOLS.getOrDefault(source.value(), OTHER_SYMBOL);
            case UNCLEAR -> throw new UnreadableException(source.value(), last.number);
          };
      last.word = spelling(source);
    }
    Token end = append(last);
    end.next = end;
    end.endsExpression = true;
    return head;
  }

  private static String spelling(io.formlock.jdbc.sql.lex.Token source) {
    if (source.kind() != Kind.WORD) {
      return source.kind() == Kind.SYMBOL ? source.value() : "";
    }
    // Outside ASCII, upper-casing could turn a name into a keyword.
    String text = source.text();
    String upper = text.toUpperCase(Locale.ROOT);
    return source.is(upper) ? upper : text;
  }

  private static Token append(Token last) {
    Token token = new Token(EOF);
    token.number = last.number + 1;
    // Calcite's productions take positions from these fields.
    token.beginLine = 1;
    token.endLine = 1;
    token.beginColumn = token.number;
    token.endColumn = token.number;
    token.previous = last;
    token.partner = token;
    last.next = token;
    return token;
  }

  /** Gives the token after the last. */
  private static Token pairBrackets(Token head) {
    Deque<Token> open = new ArrayDeque<>();
    Token token = head.next;
    for (; token.kind != EOF; token = token.next) {
      if (token.kind == LPAREN || token.kind == LBRACKET || token.kind == LBRACE) {
        open.push(token);
      } else if (token.kind == RPAREN || token.kind == RBRACKET || token.kind == RBRACE) {
        if (open.isEmpty() || "([{".indexOf(open.peek().word) != ")]}".indexOf(token.word)) {
          throw new UnreadableException("a bracket is closed that was not opened", token.number);
        }
        open.pop().partner = token;
      }
    }
    if (!open.isEmpty()) {
      throw new UnreadableException("a bracket is not closed", open.peek().number);
    }
    return token;
  }

  private void classify(Token token) {
    if (token.is(Kind.QUOTED_NAME)) {
      if (token.value().isEmpty() && token.previous.kind != AS) {
        throw new UnreadableException("a name is empty", token.number);
      }
      token.nameable = true;
    } else if (token.isWord() && (token.previous.kind == DOT || qualifies(token))) {
      token.nameable = true;
    } else if (token.isWord()) {
      token.kind = kindOfWord(token);
      token.nameable = isNameable(token);
      token.endsExpression = endsExpression(token);
      afterDuplicateKey |= token.kind == KEY && token.previous.kind == DUPLICATE;
    } else if (token.word.equals("+") && token.previous.partner == token.next) {
      // The column before it would pass for the name of a function.
      throw new UnreadableException("it marks an outer join with (+)", token.number);
    } else {
      if (syntax.has(Construct.SYMBOLS_FOR_AND_OR) && token.word.equals("&&")) {
        token.kind = AND;
      } else if (syntax.has(Construct.SYMBOLS_FOR_AND_OR) && token.word.equals("||")) {
        token.kind = syntax.has(Setting.PIPES_AS_CONCAT) ? OTHER_SYMBOL : OR;
      }
      token.endsExpression = endsExpression(token);
    }
  }

  private static boolean qualifies(Token token) {
    return token.next.kind == DOT;
  }

  /** Most words are keywords wherever they stand, and may be names too. These depend on place. */
  private int kindOfWord(Token token) {
    Token previous = token.previous;
    Token next = token.next;
    String word = token.word;

    boolean call = next.kind == LPAREN;
    if (isUnit(token)) {
      return TIME_UNIT;
    } else if (!call && Keywords.isNiladic(word, syntax)) {
      return NILADIC;
    } else if (syntax.has(Construct.STATEMENT_MODIFIERS) && isModifier(token)) {
      return MODIFIER;
    }
    int kind = KEYWORDS.getOrDefault(word, IDENTIFIER);
    return switch (word) {
      case "BOTH", "LEADING", "TRAILING" -> only(opensCallOf(previous, "TRIM"), TRIM_SIDE);
      case "CONVERT" -> only(call && convertsToType(next), CONVERT_TO_TYPE);
      case "CUBE" -> only(call, kind);
      case "CURRENT", "NEXT" ->
          next.word.equals("VALUE") && next.next.word.equals("FOR") ? NEXT_VALUE : kind;
      case "PREVIOUS" ->
          only(next.word.equals("VALUE") && next.next.word.equals("FOR"), NEXT_VALUE);
      case "D", "T", "TS" ->
          only(
              previous.kind == LBRACE,
              word.equals("D") ? DATE : word.equals("T") ? TIME : TIMESTAMP);
      case "DISTINCTROW" -> only(reserved.contains(word), DISTINCT);
      case "EXCEPT" -> only(previous.kind != STAR || !syntax.has(Construct.STAR_EXCEPT), kind);
      // A frame of peer groups reads its ORDER BY as RANGE does, and Calcite knows only that.
      case "GROUPS" -> RANGE;
      case "INTERVAL" -> only(startsInterval(next), kind);
      case "LATERAL" ->
          only(reserved.contains(word) || (syntax.has(Construct.UNRESERVED_LATERAL) && call), kind);
      case "MINUS" ->
          only(
              reserved.contains(word)
                  || (syntax.has(Construct.UNRESERVED_MINUS) && next.word.equals("SELECT")),
              SET_MINUS);
      case "RECURSIVE" -> only(!next.word.equals("AS") && !call, kind);
      case "ROLLUP" -> only(call || previous.kind == WITH, kind);
      case "STRAIGHT_JOIN" -> only(reserved.contains(word), JOIN);
      case "SYMMETRIC", "ASYMMETRIC", "XOR" -> only(reserved.contains(word), kind);
      case "TOP" -> only(syntax.has(Construct.SELECT_TOP) && startsTop(token), kind);
      case "VALUES" -> only(!afterDuplicateKey, kind);

      default -> kind;
    };
  }

  private static int only(boolean condition, int kind) {
    return condition ? kind : IDENTIFIER;
  }

  private static boolean opensCallOf(Token token, String function) {
    return token.kind == LPAREN && token.previous.word.equals(function);
  }

  private boolean isUnit(Token token) {
    Token function = token.previous.previous;
    boolean escaped = function.previous.kind == FN;
    return token.previous.kind == LPAREN
        && function.previous.kind != DOT
        && (token.next.kind == COMMA || token.next.word.equals("FROM"))
        && Keywords.takesUnit(function.word, escaped, syntax);
  }

  private static boolean isModifier(Token token) {
    if (!Keywords.MODIFIERS.contains(token.word)) {
      return false;
    }
    return switch (token.previous.kind) {
      case SELECT, ALL, DISTINCT, MODIFIER, IGNORE, INSERT, REPLACE, UPDATE, DELETE ->
          token.word.equals("QUICK")
              ? token.previous.kind == DELETE || token.previous.previous.kind == DELETE
              : token.next.kind != COMMA;
      default -> false;
    };
  }

  /** CONVERT(x, type), and not CONVERT(x USING set), PostgreSQL's function or SQL Server's. */
  private boolean convertsToType(Token open) {
    return syntax.has(Construct.CONVERT_AS_CAST)
        && !syntax.has(Setting.BRACKET_NAMES)
        && !open.partner.previous.previous.word.equals("USING");
  }

  private boolean startsInterval(Token next) {
    // INTERVAL(n, a, b) is a function.
    return syntax.has(Construct.INTERVAL_OF_EXPRESSION)
        ? !holdsList(next)
        : next.kind == STRING_LITERAL || Keywords.isReserved("INTERVAL", syntax);
  }

  private static boolean holdsList(Token open) {
    for (Token token = open.next; token.number < open.partner.number; token = token.partner.next) {
      if (token.kind == COMMA) {
        return true;
      }
    }
    return false;
  }

  private static boolean startsTop(Token token) {
    int verb = token.previous.kind;
    int count = token.next.kind;
    return (verb == SELECT || verb == UPDATE || verb == DELETE)
        && (count == NUMERIC_LITERAL || count == HOOK || count == LPAREN);
  }

  private boolean isNameable(Token token) {
    Token next = token.next;
    boolean opensWindow =
        token.previous.kind == LPAREN
            && (token.previous.previous.kind == OVER || token.previous.previous.kind == AS);
    boolean clause =
        switch (token.kind) {
          case NILADIC, MODIFIER, SET_MINUS, TRIM_SIDE -> true;
          case OFFSET -> next.kind == NUMERIC_LITERAL || next.kind == HOOK;
          case PARTITION -> next.word.equals("BY");
          case RANGE, ROWS -> opensWindow && startsFrame(next);
          case WINDOW -> next.next.word.equals("AS") && next.next.next.kind == LPAREN;
          default -> false;
        };
    return !clause && !Keywords.isReserved(token.word, syntax);
  }

  /** Tells a window's frame from the first column in {@code AS (rows int)}. */
  private static boolean startsFrame(Token token) {
    return !token.isWord() || Set.of("BETWEEN", "CURRENT", "UNBOUNDED").contains(token.word);
  }

  private static boolean endsExpression(Token token) {
    Token next = token.next;
    return switch (token.kind) {
      case AND, OR, XOR, JOIN, SET_MINUS -> true;
      case IDENTIFIER, TIME_UNIT -> token.word.equals("PROCEDURE");
      case FOR ->
          token.previous.previous.kind != NEXT_VALUE && !token.previous.word.equals("COLLATION");
      case FROM -> !followsIsDistinct(token) && !picksNthValue(token);
      case GROUP, ORDER -> next.word.equals("BY");
      case LBRACE -> next.word.equals("LIMIT");
      case LEFT, RIGHT -> next.kind != LPAREN;
      case WITH -> !next.word.equals("TIME") && !next.word.equals("UNIQUE");
      default -> Keywords.FOLLOWERS.contains(token.word);
    };
  }

  private static boolean followsIsDistinct(Token from) {
    int before = from.previous.previous.kind;
    return from.previous.kind == DISTINCT && (before == IS || before == NOT);
  }

  /** As in {@code NTH_VALUE(x, 2) FROM LAST OVER (…)}. */
  private static boolean picksNthValue(Token from) {
    return (from.next.word.equals("FIRST") || from.next.word.equals("LAST"))
        && Set.of("OVER", "IGNORE", "RESPECT").contains(from.next.next.word);
  }

  /** Needs the same answer for the parentheses that follow. */
  private static boolean opensQuery(Token token) {
    if (token.kind != LPAREN) {
      return false;
    }
    Token first = token.next;
    return switch (first.kind) {
      case SELECT, WITH -> true;
      case TABLE -> first.next.kind != LPAREN;
      case VALUES -> !first.nameable || first.next.kind == LPAREN;
      case LPAREN -> first.opensQuery && continuesQuery(first.partner.next);
      default -> false;
    };
  }

  private static boolean continuesQuery(Token token) {
    return switch (token.kind) {
      case RPAREN, UNION, INTERSECT, EXCEPT, SET_MINUS, ORDER, LIMIT, OFFSET, FETCH, FOR -> true;
      default -> false;
    };
  }
}
