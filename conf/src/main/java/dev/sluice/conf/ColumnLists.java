package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parses {@code a int, b string} and {@code a:int,b:string}, leaving the types as text. */
final class ColumnLists {
  private static final int MAX_DEPTH = 32;
  private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^[ \\t]*(#|--|//).*$");

  /** A name may hold one colon, as in {@code cf:q}, provided that a type still follows. */
  private static final Pattern COLUMN =
      Pattern.compile(
          "(?s)((?:`[^`]*+`)++|[^\\s:<(`]++(?::[^\\s:<(`]++)?)(?:\\s*+:\\s*+|\\s++)([A-Za-z].*)");

  private ColumnLists() {}

  static List<ColumnConf> parse(String text) {
    if (text.trim().startsWith("{")) {
      throw new IllegalArgumentException(
          "this is JSON, not a column list. For an Avro schema, set \"format\": \"avro\"");
    }
    List<ColumnConf> columns = new ArrayList<>();
    for (String piece : split(COMMENT_LINE.matcher(text).replaceAll(""))) {
      Matcher column = COLUMN.matcher(piece);
      if (!column.matches()) {
        throw new IllegalArgumentException(
            "'" + piece + "' is not a name and a type, such as 'id bigint' or 'id:bigint'");
      }
      columns.add(new ColumnConf(Names.unquote(column.group(1)), column.group(2)));
    }
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("it lists no column");
    }
    requireDistinct(columns.stream().map(ColumnConf::name).collect(Collectors.toList()));
    return Collections.unmodifiableList(columns);
  }

  /**
   * Cuts at commas, and at line ends that follow a whole column, outside brackets and backticks.
   */
  static List<String> split(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth = depthAfter(c, depth);
      if (c == '`') {
        i = closingBacktick(text, i);
      } else if (depth == 0 && (c == ',' || (c == '\n' && endsColumn(text, start, i)))) {
        pieces.add(text.substring(start, i).trim());
        start = i + 1;
      }
    }
    if (depth != 0) {
      throw new IllegalArgumentException(
          "a bracket is not closed in '" + text.substring(start).trim() + "'");
    }
    pieces.add(text.substring(start).trim());
    pieces.removeIf(String::isEmpty);
    return pieces;
  }

  static void requireDistinct(List<String> names) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (!seen.add(name)) {
        throw new IllegalArgumentException("the column '" + name + "' is listed twice");
      }
    }
  }

  private static boolean endsColumn(String text, int start, int end) {
    String piece = text.substring(start, end).trim();
    return piece.isEmpty() || COLUMN.matcher(piece).matches();
  }

  private static int closingBacktick(String text, int opening) {
    int closing = text.indexOf('`', opening + 1);
    if (closing < 0) {
      throw new IllegalArgumentException("a backtick is not closed");
    }
    return closing;
  }

  private static int depthAfter(char c, int depth) {
    int after = depth + (c == '<' || c == '(' ? 1 : 0) - (c == '>' || c == ')' ? 1 : 0);
    if (after < 0) {
      throw new IllegalArgumentException("a '" + c + "' closes no bracket");
    }
    if (after > MAX_DEPTH) {
      throw new IllegalArgumentException("types nest deeper than the limit of " + MAX_DEPTH);
    }
    return after;
  }
}
