package dev.sluice.conf;

import static dev.sluice.conf.MessageSettings.FORMAT;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code KafkaWrite} sink. */
public final class KafkaSinkConf extends SinkConf {
  private static final long serialVersionUID = 1L;

  /** How often a record may appear in the topic. */
  public enum Delivery {
    AT_LEAST_ONCE,
    EXACTLY_ONCE
  }

  static final Section SECTION = Section.ofType("KafkaWrite").checkedBy(KafkaSinkConf::check);
  private static final Setting<String> DEST =
      SECTION.add("dest", Types.TOPIC, "The topic to write.").required();
  private static final Setting<String> KEY =
      SECTION.add("key", Types.COLUMN, "The column that holds the record's key.");
  private static final Setting<String> PARTITION =
      SECTION
          .add("partition", Types.COLUMN, "The column that holds the record's partition.")
          .derived("chosen by the producer");
  private static final Setting<String> TIMESTAMP =
      SECTION.add("timestamp", Types.COLUMN, "The column that holds the record's time.");
  private static final Setting<String> HEADERS =
      SECTION.add("headers", Types.COLUMN, "The column that holds the record's headers.");
  private static final Setting<String> SCHEMA =
      SECTION
          .add("schema", Types.FILE_TEXT, "The Avro schema to write with.")
          .derived("made from the query's columns");

  private static final Setting<List<String>> COLUMNS =
      SECTION
          .add("columns", Types.COLUMN_NAMES, "The fields of a `delimited` value, in order.")
          .derived("the declared table's, else the query's");

  static {
    MessageSettings.declareIn(SECTION);
    SECTION.add(JOIN);
  }

  private static final Setting<String> ROWKEY =
      SECTION
          .add("rowkey", Types.COLUMN, "The column that holds the row key for `join`.")
          .derived("`key`");
  private static final Setting<Cdc> CDC =
      SECTION.add("cdc", Types.word(Cdc.class), "The JSON change envelope to write rows in.");
  private static final Setting<Delivery> DELIVERY =
      SECTION
          .add(
              "delivery",
              Types.word(Delivery.class),
              "`exactly-once` writes in Kafka transactions.")
          .orElse("at-least-once");
  private static final Setting<String> PROGRESS_TOPIC =
      SECTION
          .add("progressTopic", Types.TOPIC, "Where `exactly-once` records what it has written.")
          .derived("`<dest>-progress`");

  private final Map<String, String> kafka;
  private final Delivery delivery;

  KafkaSinkConf(Values values, OnError jobOnError, Map<String, String> inherited) {
    super(values, values.get(DEST), jobOnError);
    this.kafka = ClientProperties.merge(inherited, MessageSettings.properties(values));
    this.delivery = values.get(DELIVERY);
  }

  /** The same records, written to another topic by a run that records no progress. */
  KafkaSinkConf(KafkaSinkConf original, String dest) {
    super(original.values, dest, original.onError());
    this.kafka = original.kafka;
    this.delivery = Delivery.AT_LEAST_ONCE;
  }

  private static void check(Checks checks) {
    MessageSettings.check(checks);
    if (checks.isNot(FORMAT, Format.AVRO)) {
      checks.onlyWith(MessageSettings.WITH_AVRO, SCHEMA);
    }
    if (checks.isNot(FORMAT, Format.JSON)) {
      checks.onlyWith("\"format\": \"json\"", CDC);
    }
    if (checks.isNot(FORMAT, Format.DELIMITED)) {
      checks.onlyWith("\"format\": \"delimited\"", COLUMNS);
    }
    if (checks.isNot(DELIVERY, Delivery.EXACTLY_ONCE)) {
      checks.onlyWith("\"delivery\": \"exactly-once\"", PROGRESS_TOPIC);
    }
    if (checks.values.has(JOIN) && !checks.values.has(KEY)) {
      checks.require(
          ROWKEY, "\"join\" needs the column that holds the row key, here or in \"key\"");
    }
  }

  public Format format() {
    return values.get(FORMAT);
  }

  /** The text of the schema file. */
  public Optional<String> avroSchema() {
    return values.find(SCHEMA);
  }

  public Optional<RegistryConf> registry() {
    return values
        .find(MessageSettings.REGISTRY)
        .map(registry -> new RegistryConf(registry, dest()));
  }

  public Framing framing() {
    return MessageSettings.framing(values);
  }

  public DelimitedConf delimited() {
    return new DelimitedConf(values);
  }

  /** Empty means the query's. */
  public List<String> columns() {
    return values.find(COLUMNS).orElse(Collections.emptyList());
  }

  public Optional<String> key() {
    return values.find(KEY);
  }

  public Optional<String> partition() {
    return values.find(PARTITION);
  }

  public Optional<String> timestamp() {
    return values.find(TIMESTAMP);
  }

  public Optional<String> headers() {
    return values.find(HEADERS);
  }

  /** The column that {@code join} looks up. */
  public Optional<String> rowkey() {
    return values.has(ROWKEY) ? values.find(ROWKEY) : key();
  }

  public Optional<Cdc> cdc() {
    return values.find(CDC);
  }

  /** The job's client properties, overridden by the sink's {@code prop}. */
  public Map<String, String> kafka() {
    return kafka;
  }

  public Delivery delivery() {
    return delivery;
  }

  public String progressTopic() {
    return values.find(PROGRESS_TOPIC).orElse(dest() + "-progress");
  }
}
