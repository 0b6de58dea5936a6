package dev.sluice.conf;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The tables that a query reads. They are needed before Spark is there to parse it. */
final class TableNames {
  private static final Pattern ENDS_FROM =
      Pattern.compile(
          "where|group|having|order|sort|cluster|distribute|limit|union|except|intersect|minus|window|view|values");
  private static final Pattern NO_TABLE = Pattern.compile("select|with|from|values|lateral");

  /** Where the scan is, within one pair of brackets. */
  private enum Clause {
    /** A FROM here is a function's, as in {@code extract(year FROM ts)}. */
    NO_QUERY,
    QUERY,
    FROM
  }

  private final String sql;
  private final SqlTokens tokens;
  private final List<Mention> mentions = new ArrayList<>();
  private final Deque<Cte> ctes = new ArrayDeque<>();
  private final Deque<Clause> outer = new ArrayDeque<>();
  private Clause clause = Clause.QUERY;
  private boolean expectsTable;

  TableNames(String sql) {
    this.sql = sql;
    this.tokens = new SqlTokens(sql);
    expectsTable = tokens.skip("table");
    while (!tokens.atEnd()) {
      step();
    }
  }

  /** As {@code t} or {@code db.t}. */
  List<String> all() {
    return mentions.stream()
        .map(mention -> mention.name.replaceFirst("(?i)^global_temp\\.", ""))
        .collect(Collectors.toList());
  }

  /** The query with other names for some of its tables. */
  String renamed(Map<String, String> names) {
    StringBuilder renamed = new StringBuilder();
    int copied = 0;
    for (Mention mention : mentions) {
      String name = names.get(mention.name);
      if (name != null) {
        renamed.append(sql, copied, mention.start).append(Names.quote(name));
        copied = mention.end;
      }
    }
    return renamed.append(sql, copied, sql.length()).toString();
  }

  private void step() {
    if (tokens.skip("(")) {
      outer.push(clause);
      clause = expectsTable ? Clause.FROM : Clause.NO_QUERY;
    } else if (tokens.skip(")")) {
      clause = outer.isEmpty() ? clause : outer.pop();
      closeCtes();
      expectsTable = false;
    } else if (tokens.skip("distinct", "from")) {
      expectsTable = false;
    } else if (tokens.isName()) {
      word();
    } else {
      expectsTable = tokens.next().equals(",") && clause == Clause.FROM;
    }
  }

  private void word() {
    int start = tokens.offset();
    String keyword = tokens.keyword();
    String name = tokens.name();
    if (expectsTable && !NO_TABLE.matcher(keyword).matches()) {
      // A name before a bracket is a function's, such as range(3).
      if (!tokens.peek().equals("(") && ctes.stream().noneMatch(cte -> cte.hides(name))) {
        mentions.add(new Mention(name, start, tokens.previousEnd()));
      }
      expectsTable = false;
    } else if (!keyword(name.equalsIgnoreCase(keyword) ? keyword : "")) {
      noteCte(name);
    }
  }

  /** Returns false if the word does not change the clause. */
  private boolean keyword(String word) {
    expectsTable = word.equals("join") || (word.equals("from") && clause != Clause.NO_QUERY);
    if (expectsTable) {
      clause = Clause.FROM;
    } else if (word.matches("select|with")
        || (clause == Clause.FROM && ENDS_FROM.matcher(word).matches())) {
      clause = Clause.QUERY;
    } else {
      return false;
    }
    return true;
  }

  /** A common table expression is {@code name [(columns)] AS (}. */
  private void noteCte(String name) {
    int before = tokens.previousEnd();
    if (tokens.skip("(")) {
      while (tokens.isName() || tokens.peek().equals(",")) {
        tokens.next();
      }
      tokens.skip(")");
    }
    if (clause == Clause.QUERY && tokens.skip("as", "(")) {
      ctes.push(new Cte(name, outer.size(), tokens.previousEnd()));
    }
    tokens.moveTo(before);
  }

  /** A name means its CTE from the end of the body to the end of the query that has it. */
  private void closeCtes() {
    while (!ctes.isEmpty() && ctes.element().depth > outer.size()) {
      ctes.pop();
    }
    Cte last = ctes.peek();
    if (last != null && last.depth == outer.size() && tokens.previousEnd() > last.bodyStart) {
      last.complete = true;
    }
  }

  private static final class Cte {
    final String name;
    final int depth;
    final int bodyStart;
    boolean complete;

    Cte(String name, int depth, int bodyStart) {
      this.name = name;
      this.depth = depth;
      this.bodyStart = bodyStart;
    }

    boolean hides(String table) {
      return complete && name.equalsIgnoreCase(table);
    }
  }

  private static final class Mention {
    final String name;
    final int start;
    final int end;

    Mention(String name, int start, int end) {
      this.name = name;
      this.start = start;
      this.end = end;
    }
  }
}
