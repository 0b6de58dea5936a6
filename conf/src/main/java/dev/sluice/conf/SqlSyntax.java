package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Translates a job's statements into the tree that its JSON would give. */
final class SqlSyntax {
  private static final Pattern QUERY_START = Pattern.compile("select|with|values|from|table|\\(");
  private static final Pattern FOREIGN_SETTING =
      Pattern.compile("(?i)(spark|hive|mapred\\w*)\\..*");

  /** HBase's own keys start with "hbase." too, and people do not write that twice. */
  private static final Pattern SHORTENED_HBASE_KEY =
      Pattern.compile(
          "(?i)hbase\\.(?!(hbase|hadoop|dfs|fs)\\.|zookeeper\\.(znode|session|recovery)\\.|type$|path$).+");

  private final SqlTokens tokens;
  private final SqlClauses clauses;
  private final Place file;
  private final List<Node.Member> settings = new ArrayList<>();
  private final List<Node> functions = new ArrayList<>();
  private final List<Node> pipelines = new ArrayList<>();
  private final List<StoredTable> tables = new ArrayList<>();

  private SqlSyntax(String location, String text) {
    this.tokens = new SqlTokens(text);
    this.clauses = new SqlClauses(tokens, new Lines(Place.of(location, 1), text));
    this.file = Place.of(location, 0);
  }

  /** Throws {@link InvalidJobException} with the first syntax error of every statement. */
  static SqlSyntax parse(String location, String text) {
    SqlSyntax syntax = new SqlSyntax(location, text);
    List<Problem> problems = new ArrayList<>();
    while (!syntax.tokens.atEnd()) {
      try {
        syntax.statement();
      } catch (InvalidJobException e) {
        problems.addAll(e.problems());
        syntax.skipStatement();
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidJobException(problems);
    }
    return syntax;
  }

  /** The job without its tables, whose roles depend on how the pipelines use them. */
  Node job() {
    List<Node.Member> members = new ArrayList<>();
    members.add(new Node.Member(Job.SOURCES.key, file, Node.list(file, Collections.emptyList())));
    members.add(new Node.Member(Job.FUNCTIONS.key, file, Node.list(file, functions)));
    members.add(new Node.Member(Job.PIPELINES.key, file, Node.list(file, pipelines)));
    members.addAll(FlatKeys.nest(Job.SECTION, settings));
    return Node.object(file, members);
  }

  List<StoredTable> tables() {
    return tables;
  }

  private void statement() {
    Place place = clauses.place();
    if (tokens.skip("set")) {
      set();
    } else if (tokens.skip("create")) {
      create(place);
    } else if (tokens.skip("insert")) {
      insert(place);
    } else if (!tokens.peek().equals(";")) {
      throw clauses.mistake(
          tokens.keyword().equals("add")
              ? "give jars and files to spark-submit, with --jars and --files"
              : "a job's statements are SET, CREATE TABLE, CREATE FUNCTION, CREATE VIEW and INSERT INTO, and its comments start with --");
    }
    if (!tokens.atEnd()) {
      clauses.expect(";", "the ';' that ends the statement of line " + place.line());
    }
  }

  private void skipStatement() {
    while (!tokens.atEnd() && !tokens.peek().equals(";")) {
      tokens.next();
    }
  }

  private void set() {
    Node.Member setting = clauses.setting();
    if (FOREIGN_SETTING.matcher(setting.key).matches()) {
      throw clauses.mistake(
          "SET takes the job's own keys. Give Spark's and Hive's settings to spark-submit, with --conf");
    }
    boolean shortened = SHORTENED_HBASE_KEY.matcher(setting.key).matches();
    settings.add(
        shortened
            ? setting.named("hbase.hbase" + setting.key.substring("hbase".length()))
            : setting);
  }

  private void create(Place place) {
    tokens.skip("or", "replace");
    Arrays.asList("global", "temporary", "temp", "external").forEach(tokens::skip);
    if (tokens.skip("table")) {
      table(newName("name", "a table"));
    } else if (tokens.skip("view")) {
      view(place, newName(PipelineConf.TEMP_TABLE.key, "a view"));
    } else {
      clauses.expect("function", "TABLE, VIEW or FUNCTION after CREATE");
      function(place, newName(FunctionConf.NAME.key, "a function"));
    }
  }

  private Node.Member newName(String key, String ofWhat) {
    tokens.skip("if", "not", "exists");
    return clauses.name(key, ofWhat);
  }

  private void table(Node.Member name) {
    Node.Member columns = tokens.skip("(") ? clauses.columns() : null;
    skipComment();
    if (tokens.skip("stored", "by")) {
      clauses.text("", "the storage handler");
    } else if (tokens.skip("stored", "as")) {
      clauses.name("", "a file format");
    }
    String location = tokens.skip("location") ? clauses.text("", "a directory").value.text : null;
    clauses.expect("tblproperties", "TBLPROPERTIES, which say where the table is stored");
    tables.add(new StoredTable(name, columns, clauses.properties(), location));
  }

  private void view(Place place, Node.Member name) {
    List<Node.Member> pipeline = new ArrayList<>(Collections.singleton(name));
    skipComment();
    if (tokens.skip("tblproperties")) {
      pipeline.addAll(clauses.properties());
    }
    if (!endsHere()) {
      clauses.expect("as", "AS and the view's query, which also names its columns");
      pipeline.add(clauses.query());
    }
    pipelines.add(Node.object(place, FlatKeys.nest(PipelineConf.SECTION, pipeline)));
  }

  private void function(Place place, Node.Member name) {
    clauses.expect("as", "AS and the function's class");
    List<Node.Member> function = new ArrayList<>(Collections.singleton(name));
    function.add(clauses.text("class", "the class's name"));
    if (tokens.skip("method")) {
      function.add(clauses.text("method", "the method's name"));
    }
    if (tokens.keyword().equals("using")) {
      throw clauses.mistake("leave USING out, and give the function's jar with --jars");
    }
    functions.add(Node.object(place, function));
  }

  private void insert(Place place) {
    clauses.expect("into", "INTO. A stream adds to its tables, and never overwrites them");
    tokens.skip("table");
    List<Node.Member> pipeline = new ArrayList<>();
    List<Node> sinks = new ArrayList<>();
    do {
      sinks.add(sink(pipeline));
    } while (tokens.skip(","));
    pipeline.add(new Node.Member(PipelineConf.SINKS.key, place, Node.list(place, sinks)));
    if (!endsHere()) {
      pipeline.add(clauses.query());
    }
    pipelines.add(Node.object(place, FlatKeys.nest(PipelineConf.SECTION, pipeline)));
  }

  /** Its keys stay flat until its type is known. Those of the pipeline are added to that. */
  private Node sink(List<Node.Member> pipeline) {
    Node.Member dest = clauses.name("dest", "the table to write");
    List<Node.Member> sink = new ArrayList<>(Collections.singleton(dest));
    if (opensColumns()) {
      sink.add(clauses.columns().named(InsertColumns.KEY));
    }
    int before = tokens.previousEnd();
    if (tokens.skip("with") && tokens.peek().equals("(")) {
      for (Node.Member option : clauses.properties()) {
        (FlatKeys.belongs(option, PipelineConf.SECTION) ? pipeline : sink).add(option);
      }
    } else {
      tokens.moveTo(before);
    }
    return Node.object(dest.place, sink);
  }

  /** A bracket after the table's name may also open the query. */
  private boolean opensColumns() {
    int before = tokens.previousEnd();
    if (tokens.skip("(") && !QUERY_START.matcher(tokens.keyword()).matches()) {
      return true;
    }
    tokens.moveTo(before);
    return false;
  }

  private void skipComment() {
    if (tokens.skip("comment")) {
      clauses.text("", "the comment");
    }
  }

  private boolean endsHere() {
    return tokens.atEnd() || tokens.peek().equals(";");
  }
}
