package dev.sluice.conf;

import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A query, and where its rows go. */
public final class PipelineConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  /** What an aggregate, a sort or a limit ranges over. */
  public enum Scope {
    STREAM,
    BATCH
  }

  /** When a window is written. */
  public enum Emit {
    FINAL,
    UPDATE
  }

  static final Section SECTION = new Section("Pipeline").checkedBy(PipelineConf::check);
  private static final Setting<SqlText> SQL =
      SECTION.add("sql", SqlText.INLINE, "The query, in Spark SQL.");
  private static final Setting<SqlText> SQL_FILE =
      SECTION.add("sqlFile", SqlText.FILE, "A file that holds the query, in place of `sql`.");
  static final Setting<String> TEMP_TABLE =
      SECTION.add(
          "temp_table", Types.TEXT, "The name under which later pipelines read the result.");
  private static final Setting<Scope> SCOPE =
      SECTION
          .add(
              "scope",
              Types.word(Scope.class),
              "`batch` lets `GROUP BY`, `DISTINCT`, `OVER`, `LIMIT` and stream joins work on each batch alone.")
          .orElse("stream");
  private static final Setting<Emit> EMIT =
      SECTION
          .add(
              "emit",
              Types.word(Emit.class),
              "Whether a window is written once, when it closes, or in each batch that changes it.")
          .orElse("final");
  static final Setting<List<Values>> SINKS =
      SECTION.add(
          "sinks",
          Types.sections(
              HBaseSinkConf.SECTION,
              KafkaSinkConf.SECTION,
              KafkaCommit.SECTION,
              ConsoleSinkConf.SECTION),
          "Where the rows go.");

  private static final Setting<GroupingConf> GROUPING =
      SECTION
          .add("grouping", GroupingConf.TYPE, "How rows reach the tasks of the sinks.")
          .orElse("none");

  private final int number;
  private final List<SinkConf> sinks;

  PipelineConf(Values values, int number, List<SinkConf> sinks) {
    super(values);
    this.number = number;
    this.sinks = Collections.unmodifiableList(sinks);
  }

  private static void check(Checks checks) {
    Values values = checks.values;
    checks.notBoth(SQL, SQL_FILE);
    if (checks.is(SCOPE, Scope.BATCH) && checks.is(EMIT, Emit.UPDATE)) {
      checks.reject(EMIT, "\"emit\" has no meaning with \"scope\": \"batch\". Remove one of them.");
    }
    if (values.items(SINKS).isEmpty() && values.get(GROUPING).kind() != GroupingConf.Kind.NONE) {
      checks.onlyWith("\"sinks\"", GROUPING);
    }
    if (!values.has(SQL_FILE)) {
      checks.require(SQL, "a pipeline needs a query, here or in \"sqlFile\"");
    }
    if (!values.has(TEMP_TABLE) && values.find(SINKS).map(List::isEmpty).orElse(true)) {
      checks.reject(
          SINKS, "The pipeline's rows go nowhere. Give it \"sinks\" or a \"temp_table\".");
    }
  }

  /** The query of a pipeline that has not been read yet, if it has a sound one. */
  static Optional<SqlText> queryOf(Node pipeline, Reading reading) {
    Setting<SqlText> setting = pipeline.find(SQL.key).isPresent() ? SQL : SQL_FILE;
    return pipeline
        .find(setting.key)
        .flatMap(node -> reading.quietly(() -> setting.type.read(node, reading)));
  }

  /** Whether the query can be planned, whatever is wrong with the sinks. */
  static boolean hasQuery(Values values) {
    return !(values.isFaulty(SQL)
        || values.isFaulty(SQL_FILE)
        || values.isFaulty(SCOPE)
        || values.isFaulty(EMIT));
  }

  PipelineConf withSinks(List<SinkConf> others) {
    return new PipelineConf(values, number, others);
  }

  /** For messages: the {@code temp_table}, else "pipeline N". */
  public String name() {
    return tempTable().orElse("pipeline " + number);
  }

  /** Without a closing semicolon. */
  public String sql() {
    return query().text;
  }

  /** Where a line of the query, counted from 1, was written. */
  public Place sqlPlace(int lineInSql) {
    return query().place(lineInSql);
  }

  public Optional<String> tempTable() {
    return values.find(TEMP_TABLE);
  }

  public Scope scope() {
    return values.get(SCOPE);
  }

  public Emit emit() {
    return values.get(EMIT);
  }

  public GroupingConf grouping() {
    return values.get(GROUPING);
  }

  /** Without {@code KafkaCommit}, which only names the job. */
  public List<SinkConf> sinks() {
    return sinks;
  }

  private SqlText query() {
    return values.get(values.has(SQL) ? SQL : SQL_FILE);
  }
}
