package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Parses the parts that statements share. A mistake is an {@link InvalidJobException} that never
 * quotes the text, which may be a password.
 */
final class SqlClauses {
  private static final Pattern BARE_KEY = Pattern.compile("[\\p{L}\\p{N}_$][\\p{L}\\p{N}_.:*-]*+");
  private static final Pattern BARE_PROPERTY =
      Pattern.compile("(?:" + SqlTokens.VARIABLE + "|(?!--)[^\\s,;()'\"`])++");

  /** Up to a semicolon, a comment or the end of the line. */
  private static final Pattern BARE_SETTING =
      Pattern.compile("(?!['\"`])(?:" + SqlTokens.VARIABLE + "|(?!\\h--|\\h/\\*)[^;\\n])++");

  private static final Pattern SOUND_ESCAPES =
      Pattern.compile("(?s)(?:[^\\\\]++|\\\\(?:[^\\p{Alnum}]|[btnfr0-7]|u\\p{XDigit}{4}))*+");

  private final SqlTokens tokens;
  private final Lines lines;

  SqlClauses(SqlTokens tokens, Lines lines) {
    this.tokens = tokens;
    this.lines = lines;
  }

  Place place() {
    return lines.place(tokens.offset());
  }

  InvalidJobException mistake(String reason) {
    String shown =
        tokens.isUnclosed() ? "a quote or a comment that opens here is not closed" : reason;
    Place place = tokens.atEnd() ? lines.place(tokens.previousEnd()) : place();
    return new InvalidJobException(
        Collections.singletonList(Problem.at(place, "Cannot parse the SQL: " + shown + ".")));
  }

  void expect(String word, String expected) {
    if (!tokens.skip(word)) {
      throw mistake("expected " + expected);
    }
  }

  /** A name, as the value of {@code key}. */
  Node.Member name(String key, String ofWhat) {
    if (!tokens.isName()) {
      throw mistake("expected the name of " + ofWhat);
    }
    return Node.member(key, place(), tokens.name());
  }

  /** A text in quotes, as the value of {@code key}. */
  Node.Member text(String key, String what) {
    return Node.member(
        key, place(), string().orElseThrow(() -> mistake("expected " + what + " in quotes")));
  }

  /** What follows {@code SET}. */
  Node.Member setting() {
    return assignment(BARE_SETTING);
  }

  /** {@code (key = value, ...)}. */
  List<Node.Member> properties() {
    expect("(", "properties in brackets, as in ('key' = 'value')");
    List<Node.Member> properties = new ArrayList<>();
    while (!tokens.skip(")")) {
      properties.add(assignment(BARE_PROPERTY));
      if (!tokens.peek().equals(")")) {
        expect(",", "a comma or the ')' that ends the properties");
      }
    }
    return properties;
  }

  /** The text up to the closing bracket, whose opening one has been passed. */
  Node.Member columns() {
    Place place = place();
    StringBuilder columns = new StringBuilder();
    int depth = 0;
    while (depth > 0 || !tokens.skip(")")) {
      if (tokens.atEnd() || tokens.isUnclosed() || tokens.peek().equals(";")) {
        throw mistake("expected the ')' that ends the columns");
      }
      String gap = tokens.gap();
      String token = tokens.next();
      depth += depthChange(token);
      if (!(token.equalsIgnoreCase("comment") && tokens.take(SqlTokens.STRING).isPresent())) {
        columns.append(gap).append(token);
      }
    }
    return Node.member("columns", place, columns.toString());
  }

  /** The rest of the statement, for Spark to parse. Comments are left out, and lines stay. */
  Node.Member query() {
    Place place = place();
    StringBuilder query = new StringBuilder();
    while (!tokens.atEnd() && !tokens.peek().equals(";")) {
      if (tokens.isUnclosed() || startsStatement()) {
        throw mistake("the statement before this one lacks its ';'");
      }
      query.append(query.length() == 0 ? "" : tokens.gap()).append(tokens.next());
    }
    int lastLine = lines.place(tokens.previousEnd()).line();
    return new Node.Member("sql", place, Node.scalar(place, lastLine, query.toString()));
  }

  private boolean startsStatement() {
    int before = tokens.previousEnd();
    boolean starts =
        tokens.skip("insert", "into")
            || tokens.skip("create", "view")
            || tokens.skip("create", "table")
            || tokens.skip("create", "external");
    if (starts) {
      tokens.moveTo(before);
    }
    return starts;
  }

  private static int depthChange(String token) {
    return token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
  }

  private Node.Member assignment(Pattern bareValue) {
    Place place = place();
    String key =
        string()
            .orElseGet(() ->
                tokens.peek().startsWith("`") && tokens.isName()
                    ? tokens.name()
                    : tokens.take(BARE_KEY).orElseThrow(() -> mistake("expected a key")));
    expect("=", "'=' after the key");
    Optional<String> quoted = string();
    if (quoted.isPresent()) {
      return Node.member(key, place, quoted.get());
    }
    String bare = tokens.take(bareValue).orElseThrow(() -> mistake("expected a value")).trim();
    return bare.equalsIgnoreCase("null")
        ? new Node.Member(key, place, Node.nothing(place))
        : Node.member(key, place, bare);
  }

  /** A quote inside is doubled, or follows a backslash. */
  private Optional<String> string() {
    String token = tokens.peek();
    if (!SqlTokens.STRING.matcher(token).matches()) {
      return Optional.empty();
    }
    if (!SOUND_ESCAPES.matcher(token).matches()) {
      throw mistake("a text holds an unknown escape. Write a backslash as \\\\");
    }
    String quote = token.substring(0, 1);
    String inner = tokens.next().substring(1, token.length() - 1);
    return Optional.of(
        StringEscapeUtils.unescapeJava(
            inner.replaceAll("(?s)(\\\\.)|(" + quote + ")" + quote, "$1$2")));
  }
}
