package dev.sluice.conf;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over SQL text. It always stands at a token: comments and white space are passed. */
final class SqlTokens {
  static final String VARIABLE = "\\$\\{(?:[^{}\\n]++|\\{[^{}\\n]*+\\})*+\\}";
  static final Pattern STRING =
      Pattern.compile("(?s)(?:'(?:[^'\\\\]++|\\\\.)*+')++|(?:\"(?:[^\"\\\\]++|\\\\.)*+\")++");

  private static final Pattern WORD =
      Pattern.compile("(?:[\\p{L}\\p{N}_]++|" + VARIABLE + ")++|(?:`[^`]*+`)++");
  private static final Pattern GAP =
      Pattern.compile("(?s)(?:[\\s\\h]++|--[^\\n]*+|/\\*(?!\\+).*?\\*/)*+");
  private static final Pattern TOKEN =
      Pattern.compile(
          WORD + "|" + STRING + "|(?s:/\\*\\+.*?\\*/|(?<unclosed>(?:['\"`]|/\\*).*+)|.)");

  private final String text;
  private final Matcher matcher;
  private int start;
  private int previousEnd;
  private String token = "";
  private boolean unclosed;

  SqlTokens(String text) {
    this.text = text;
    this.matcher = GAP.matcher(text);
    moveTo(0);
  }

  /** The token at the cursor; empty at the end. */
  String peek() {
    return token;
  }

  /** The token in lower case, to compare with keywords. */
  String keyword() {
    return token.toLowerCase(Locale.ROOT);
  }

  boolean atEnd() {
    return token.isEmpty();
  }

  /** Whether the token is a quote or a comment that runs to the end of the text. */
  boolean isUnclosed() {
    return unclosed;
  }

  boolean isName() {
    return WORD.matcher(token).matches();
  }

  int offset() {
    return start;
  }

  /** Where the token before the cursor ended. */
  int previousEnd() {
    return previousEnd;
  }

  /** What lies before the token, with its line breaks and without its comments. */
  String gap() {
    String gap = text.substring(previousEnd, start);
    return gap.trim().isEmpty() ? gap : " " + gap.replaceAll("[^\n]", "");
  }

  String next() {
    String taken = token;
    moveTo(start + taken.length());
    return taken;
  }

  /** Passes these keywords or symbols, if they all come next. */
  boolean skip(String... words) {
    if (!token.equalsIgnoreCase(words[0])) {
      return false;
    }
    int before = previousEnd;
    for (String word : words) {
      if (!next().equalsIgnoreCase(word)) {
        moveTo(before);
        return false;
      }
    }
    return true;
  }

  /** Takes what the pattern matches at the cursor, whatever tokens that would be. */
  Optional<String> take(Pattern pattern) {
    if (!isAt(pattern, start)) {
      return Optional.empty();
    }
    String taken = matcher.group();
    moveTo(matcher.end());
    return Optional.of(taken);
  }

  /** Takes a name such as {@code t} or {@code db.t}, and returns it without backticks. */
  String name() {
    StringBuilder name = new StringBuilder(Names.unquote(next()));
    while (skip(".") && isName()) {
      name.append('.').append(Names.unquote(next()));
    }
    return name.toString();
  }

  /** Puts the cursor at the first token from this offset on. */
  void moveTo(int offset) {
    previousEnd = offset;
    start = isAt(GAP, offset) ? matcher.end() : offset;
    token = isAt(TOKEN, start) ? matcher.group() : "";
    unclosed = !token.isEmpty() && matcher.group("unclosed") != null;
  }

  private boolean isAt(Pattern pattern, int offset) {
    return matcher.usePattern(pattern).region(offset, text.length()).lookingAt();
  }
}
