package dev.sluice.conf;

import static dev.sluice.conf.MessageSettings.FORMAT;
import static dev.sluice.conf.MessageSettings.REGISTRY;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A Kafka topic, and how its messages become rows. */
public final class SourceConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  /** What a {@code cdc} source means in SQL. */
  public enum Changes {
    TABLE,
    EVENTS
  }

  /** Whether an update carries every column. */
  public enum Updates {
    FULL,
    PARTIAL
  }

  /** How Debezium spells decimals in JSON strings. */
  public enum Decimals {
    BASE64,
    TEXT
  }

  /** The column in which a stream of changes says what each does, and which sinks look for. */
  public static final String OPERATION = "op_type";

  static final Section SECTION = new Section("Source").checkedBy(SourceConf::check);
  static final Setting<String> TOPIC =
      SECTION.add("topic", Types.TOPIC, "The topic to read.").required();
  static final Setting<String> TABLE =
      SECTION.add("table", Types.TEXT, "The source's name in SQL.").derived("the topic's");
  private static final Setting<String> SCHEMA =
      SECTION.add(
          "schema",
          Types.FILE_TEXT,
          "An Avro schema, or for `json` and `delimited` a column list.");
  private static final Setting<List<ColumnConf>> COLUMNS =
      SECTION.add(
          "columns",
          Types.COLUMN_LIST,
          "The columns and their Spark SQL types, in place of a `schema` file.");

  static {
    MessageSettings.declareIn(SECTION);
  }

  private static final Setting<List<String>> WRITER_SCHEMAS =
      SECTION.add(
          "writerSchemas",
          Types.listOf(Types.FILE_TEXT),
          "Other Avro schemas that messages were written with.");
  private static final Setting<Cdc> CDC =
      SECTION.add("cdc", Types.word(Cdc.class), "The change envelope that messages come in.");
  private static final Setting<List<String>> KEY =
      SECTION.add("key", Types.COLUMN_NAMES, "The primary key of a `cdc` table.");
  private static final Setting<String> CDC_TABLE =
      SECTION.add(
          "cdcTable", Types.TEXT, "The database table to read, when the topic carries several.");
  private static final Setting<Changes> CHANGES =
      SECTION
          .add(
              "changes",
              Types.word(Changes.class),
              "Whether SQL sees the `cdc` table itself, or its changes with `op_type` and `before.*`.")
          .orElse("table");
  private static final Setting<Updates> UPDATES =
      SECTION.add(
          "updates",
          Types.word(Updates.class),
          "Whether updates carry every column, so that one left out is null. GoldenGate Avro with no `_isMissing` flags must say.");
  private static final Setting<TimeUnit> TIMESTAMP_UNIT =
      SECTION.add(
          "timestampUnit",
          Types.word(
              new Words<TimeUnit>()
                  .and("seconds", TimeUnit.SECONDS)
                  .and("milliseconds", TimeUnit.MILLISECONDS)
                  .and("microseconds", TimeUnit.MICROSECONDS)
                  .and("nanoseconds", TimeUnit.NANOSECONDS)
                  .and("millis", TimeUnit.MILLISECONDS)
                  .and("micros", TimeUnit.MICROSECONDS)
                  .and("nanos", TimeUnit.NANOSECONDS)
                  .and("s", TimeUnit.SECONDS)
                  .and("ms", TimeUnit.MILLISECONDS)
                  .and("us", TimeUnit.MICROSECONDS)
                  .and("ns", TimeUnit.NANOSECONDS)),
          "The unit of timestamps that arrive as bare numbers.");
  private static final Setting<Decimals> DECIMALS =
      SECTION.add(
          "decimals",
          Types.word(Decimals.class),
          "How decimals are spelled in the strings of Debezium JSON that has no schema.");
  private static final Setting<Map<String, String>> COMPUTED =
      SECTION.add(
          "computed",
          Types.mapOf("object", Types.TEXT),
          "Extra columns: a SQL expression for each name.");

  private static final Setting<Values> WATERMARK =
      SECTION.add(
          "watermark",
          Types.section(WatermarkConf.SECTION),
          "The event time that windows and stream joins go by.");

  static {
    SECTION.add("type", Types.word(Words.only("kafka")), "The kind of source.").orElse("kafka");
  }

  private final Map<String, String> kafka;
  private final OnError onError;

  SourceConf(Values values, Map<String, String> jobKafka, OnError jobOnError) {
    super(values);
    this.kafka = ClientProperties.merge(jobKafka, MessageSettings.properties(values));
    this.onError = values.find(OnError.OVERRIDE).orElse(jobOnError);
  }

  private static void check(Checks checks) {
    MessageSettings.check(checks);
    if (!checks.values.isFaulty(FORMAT)) {
      checkColumns(checks);
    }
    if (!checks.values.has(CDC)) {
      checks.onlyWith("\"cdc\"", KEY, CDC_TABLE, CHANGES, UPDATES, DECIMALS);
      return;
    }
    if (checks.is(CHANGES, Changes.TABLE)) {
      checks.onlyWith("\"changes\": \"events\"", WATERMARK);
      checks.require(KEY, "a \"cdc\" table needs the columns of its primary key");
    }
    boolean jsonOnly = checks.is(CDC, Cdc.CANAL) || checks.is(CDC, Cdc.MAXWELL);
    if (checks.isNot(FORMAT, Format.JSON) && (jsonOnly || checks.isNot(FORMAT, Format.AVRO))) {
      checks.reject(
          CDC,
          "This \"cdc\" envelope needs \"format\": \"json\"" + (jsonOnly ? "." : " or \"avro\"."));
    }
  }

  private static void checkColumns(Checks checks) {
    Values values = checks.values;
    Format format = values.get(FORMAT);
    if (format == Format.AVRO) {
      if (!values.has(REGISTRY)) {
        checks.require(SCHEMA, "Avro needs a schema file or a \"registry\"");
      }
      return;
    }
    checks.onlyWith(MessageSettings.WITH_AVRO, WRITER_SCHEMAS);
    if (format == Format.TEXT || format == Format.BYTES) {
      checks.onlyWith("a format that has columns; this one gives only 'value'", SCHEMA, COLUMNS);
    } else if (!values.has(SCHEMA)) {
      checks.require(
          COLUMNS,
          "list them, as in \"id bigint, name string\", or name a \"schema\" file that does");
    } else {
      checks.notBoth(SCHEMA, COLUMNS);
      try {
        values.find(SCHEMA).ifPresent(text -> values.put(COLUMNS, ColumnLists.parse(text)));
      } catch (IllegalArgumentException e) {
        checks.reject(SCHEMA, Messages.invalid(SCHEMA.key, e));
      }
    }
  }

  public String topic() {
    return values.get(TOPIC);
  }

  /** The name in SQL. */
  public String table() {
    return values.find(TABLE).orElse(topic());
  }

  /** The job's client properties, overridden by the source's {@code prop}. */
  public Map<String, String> kafka() {
    return kafka;
  }

  public Format format() {
    return values.get(FORMAT);
  }

  /** The text of the schema file, if the format is Avro. */
  public Optional<String> avroSchema() {
    return values.find(SCHEMA).filter(unused -> format() == Format.AVRO);
  }

  /** Inline or from the schema file; empty if the format supplies them. */
  public List<ColumnConf> columns() {
    return values.find(COLUMNS).orElse(Collections.emptyList());
  }

  public DelimitedConf delimited() {
    return new DelimitedConf(values);
  }

  public Optional<RegistryConf> registry() {
    return values.find(REGISTRY).map(registry -> new RegistryConf(registry, topic()));
  }

  public Framing framing() {
    return MessageSettings.framing(values);
  }

  /** The texts of the files. */
  public List<String> writerSchemas() {
    return values.find(WRITER_SCHEMAS).orElse(Collections.emptyList());
  }

  public Optional<Cdc> cdc() {
    return values.find(CDC);
  }

  public List<String> key() {
    return values.find(KEY).orElse(Collections.emptyList());
  }

  public Optional<String> cdcTable() {
    return values.find(CDC_TABLE);
  }

  public Changes changes() {
    return values.get(CHANGES);
  }

  /** Whether SQL sees the database table itself, not a stream of events. */
  public boolean isTable() {
    return cdc().isPresent() && changes() == Changes.TABLE;
  }

  public Optional<Updates> updates() {
    return values.find(UPDATES);
  }

  public Optional<TimeUnit> timestampUnit() {
    return values.find(TIMESTAMP_UNIT);
  }

  public Optional<Decimals> decimals() {
    return values.find(DECIMALS);
  }

  /** SQL expressions by column name, in the file's order. */
  public Map<String, String> computed() {
    return values.find(COMPUTED).orElse(Collections.emptyMap());
  }

  public Optional<WatermarkConf> watermark() {
    return values.find(WATERMARK).map(WatermarkConf::new);
  }

  public OnError onError() {
    return onError;
  }
}
