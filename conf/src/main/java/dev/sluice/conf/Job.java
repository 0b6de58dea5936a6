package dev.sluice.conf;

import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole job. It holds secrets: pass any text that may quote it through {@link #redact}. */
public final class Job extends SectionConf {
  private static final long serialVersionUID = 1L;

  private static final int MOST_BUCKETS = 4096;

  static final Section STATE_SECTION = new Section("State");
  static final Setting<String> STATE_PATH =
      STATE_SECTION.add(
          "path",
          Types.DIRECTORY,
          "A directory that every executor can reach, for windows, running aggregates and stream joins, and by default for the offsets.");
  private static final Setting<Long> STATE_BUCKETS =
      STATE_SECTION
          .add(
              "buckets",
              Types.COUNT.map("number", Job::buckets),
              "Into how many parts new state is split, and so the most cores that can work on it.")
          .orElse("16");

  static final Section SECTION = new Section("Job").alias("piplines", "pipelines");
  static final Setting<String> NAME =
      SECTION
          .add(
              "name",
              Types.JOB_NAME,
              "The identity of the job's offsets, and its consumer group unless `group.id` is set.")
          .derived("the `dest` of a `KafkaCommit` sink");
  static final Setting<Map<String, String>> KAFKA =
      SECTION.add(
          "kafka", ClientProperties.TYPE, "Kafka client properties, for every source and sink.");
  static final Setting<Map<String, String>> HBASE =
      SECTION
          .add("hbase", ClientProperties.TYPE, "HBase client properties.")
          .derived("`hbase-site.xml` on the class path");
  static final Setting<Values> KERBEROS =
      SECTION.add(
          "kerberos",
          Types.section(KerberosConf.SECTION),
          "Logs in to Kafka and HBase from a keytab, on the driver and the executors.");
  static final Setting<ZoneId> TIME_ZONE =
      SECTION
          .add("timeZone", Types.ZONE, "The zone of SQL and of times written without one.")
          .orElse("UTC");
  static final Setting<Values> BATCH =
      SECTION.add("batch", Types.section(BatchConf.SECTION), "How batches are cut and retried.");
  static final Setting<Values> OFFSETS =
      SECTION.add("offsets", Types.section(OffsetsConf.SECTION), "Where offsets are kept.");
  static final Setting<Values> STATE =
      SECTION.add("state", Types.section(STATE_SECTION), "Where the job keeps its own files.");
  static final Setting<OnError> ON_ERROR =
      SECTION
          .add(
              "onError",
              OnError.TYPE,
              "What becomes of a record that cannot be decoded or written.")
          .orElse("fail");
  static final Setting<List<Values>> SOURCES =
      SECTION.add("sources", Types.sections(SourceConf.SECTION), "The topics to read.").required();
  static final Setting<List<Values>> TABLES =
      SECTION.add(
          "tables",
          Types.sections(TableConf.SECTION, HiveTableConf.SECTION),
          "The tables that SQL and sinks refer to.");
  static final Setting<List<Values>> FUNCTIONS =
      SECTION.add("functions", Types.sections(FunctionConf.SECTION), "The user's own functions.");
  static final Setting<List<Values>> PIPELINES =
      SECTION
          .add(
              "pipelines", Types.sections(PipelineConf.SECTION), "The queries, which run in order.")
          .required();

  static {
    SECTION.add(
        "$schema", Types.TEXT, "Points an editor to the JSON Schema; it has no effect on the job.");
  }

  private final Secrets secrets;
  private final List<SourceConf> sources;
  private final List<TableConf> tables;
  private final List<PipelineConf> pipelines;

  Job(
      Values values,
      Secrets secrets,
      List<SourceConf> sources,
      List<TableConf> tables,
      List<PipelineConf> pipelines) {
    super(values);
    this.secrets = secrets;
    this.sources = Collections.unmodifiableList(sources);
    this.tables = Collections.unmodifiableList(tables);
    this.pipelines = Collections.unmodifiableList(pipelines);
  }

  public String name() {
    return values.get(NAME);
  }

  /**
   * The {@code group.id} in {@code kafka}, else the first in a source's properties, else the name.
   */
  public String groupId() {
    return Stream.concat(Stream.of(kafka()), sources.stream().map(SourceConf::kafka))
        .map(properties -> properties.get("group.id"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(name());
  }

  public Map<String, String> kafka() {
    return values.find(KAFKA).orElse(Collections.emptyMap());
  }

  public Map<String, String> hbase() {
    return values.find(HBASE).orElse(Collections.emptyMap());
  }

  public ZoneId timeZone() {
    return values.get(TIME_ZONE);
  }

  public BatchConf batch() {
    return new BatchConf(values.get(BATCH));
  }

  public OffsetsConf offsets() {
    return new OffsetsConf(values.get(OFFSETS), timeZone(), statePath());
  }

  /** For new state. State that exists keeps its own number. */
  public int stateBuckets() {
    return values.get(STATE).get(STATE_BUCKETS).intValue();
  }

  private static long buckets(long count) {
    if (count > MOST_BUCKETS) {
      throw new IllegalArgumentException("there can be at most " + MOST_BUCKETS);
    }
    return count;
  }

  public Optional<String> statePath() {
    return values.get(STATE).find(STATE_PATH);
  }

  public List<SourceConf> sources() {
    return sources;
  }

  /** The HBase ones. */
  public List<TableConf> tables() {
    return tables;
  }

  /** The table declared under this name, in any letter case. */
  public Optional<TableConf> table(String name) {
    return tables.stream().filter(table -> table.name().equalsIgnoreCase(name)).findFirst();
  }

  public List<HiveTableConf> hiveTables() {
    return sound(TABLES, HiveTableConf.SECTION, HiveTableConf::new);
  }

  public List<FunctionConf> functions() {
    return sound(FUNCTIONS, FunctionConf.SECTION, FunctionConf::new);
  }

  private <T> List<T> sound(Setting<List<Values>> list, Section kind, Function<Values, T> model) {
    return values.items(list).stream()
        .filter(item -> item.isA(kind) && item.isSound())
        .map(model)
        .collect(Collectors.toList());
  }

  public List<PipelineConf> pipelines() {
    return pipelines;
  }

  /** Masks every secret that the job is known to hold. */
  public String redact(String text) {
    return secrets.redact(text);
  }

  /**
   * The job with only the sinks named, each writing to its other destination.
   *
   * @throws InvalidJobException if a name is no sink's, or another destination is a live one
   */
  public Job redirect(Map<String, String> destToOther) {
    return withPipelines(new Redirection(this, destToOther).pipelines());
  }

  Job withPipelines(List<PipelineConf> others) {
    return new Job(values, secrets, sources, tables, others);
  }

  @Override
  public String toString() {
    return "job " + redact(name());
  }
}
