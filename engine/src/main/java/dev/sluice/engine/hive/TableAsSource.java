package dev.sluice.engine.hive;

import static dev.sluice.engine.hive.TableColumns.quoted;
import static org.apache.spark.sql.functions.lit;

import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.formats.SinkFormats;
import dev.sluice.formats.TextParser;
import dev.sluice.joins.hive.KeptRows;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A Hive table's rows with the columns of a source, and what puts them in order. */
public final class TableAsSource {
  private static final String TIMESTAMP = "topic.timestamp";
  private static final String KEY = "topic.key";
  private static final String OFFSET = "topic.offset";

  private final Warehouse warehouse;
  private final String table;
  private final SourceConf source;
  private final StructType schema;

  /** The columns that are read, the message's time and key, and those that give the order. */
  private final Dataset<Row> rows;

  private final int width;

  /**
   * Reads no row yet.
   *
   * @param schema the columns of the source's format
   * @param used the names of the source's columns that the job reads
   * @throws SluiceException if the table or one of those columns is missing
   */
  public TableAsSource(
      Warehouse warehouse,
      String name,
      SourceConf source,
      StructType schema,
      List<String> used,
      List<String> orderBy) {
    this.table = Warehouse.qualified(name);
    this.source = source;
    this.schema = schema;
    this.warehouse = warehouse;
    requireNoWriter();
    Dataset<Row> all =
        warehouse
            .table(table)
            .orElseThrow(() ->
                new SluiceException(
                    "Cannot find the Hive table " + table + ": " + warehouse.whyMissing(table)));
    TableColumns own = new TableColumns(table, all.schema());
    String need = "the job reads from '" + source.table() + "'";
    List<Column> columns = new ArrayList<>();
    for (StructField field : schema.fields()) {
      if (used.contains(field.name())) {
        Column column = own.require(field.name(), need);
        // Or text would be taken for Base64.
        boolean binary = field.dataType().equals(DataTypes.BinaryType);
        columns.add((binary ? column.cast(DataTypes.BinaryType) : column).as(field.name()));
      }
    }
    this.width = columns.size();
    Column time =
        used.contains(TIMESTAMP)
            ? own.require(TIMESTAMP, need)
            : own.find(TIMESTAMP).orElse(lit(null));
    columns.add(time.as("_sluice_timestamp"));
    columns.add((used.contains(KEY) ? own.require(KEY, need) : lit(null)).cast("binary").as(KEY));
    List<Column> order = new ArrayList<>();
    orderBy.forEach(column -> order.add(own.require(column, "--order-by names")));
    own.find(OFFSET).ifPresent(order::add);
    order.add(functions.monotonically_increasing_id());
    order.forEach(column -> columns.add(column.as("_sluice_order" + columns.size())));
    Dataset<Row> chosen = all.select(columns.toArray(new Column[0]));
    this.rows = withTime(chosen);
  }

  /** Spark takes a number for seconds, and Kafka's times are milliseconds. */
  private Dataset<Row> withTime(Dataset<Row> chosen) {
    StructField field = chosen.schema().apply(width);
    Column time = quoted(field.name());
    if (field.dataType().equals(DataTypes.LongType)) {
      time = time.cast("decimal(22,3)").divide(1000);
    }
    return chosen
        .withColumn(field.name(), time.cast("timestamp"))
        .withColumnRenamed(field.name(), TIMESTAMP);
  }

  /**
   * Reads the table. In a job with state, a source's event time comes first in the order, so that
   * no row is late.
   *
   * @param job the job's own session, which knows the functions of {@code computed}
   */
  public StagedTable stage(SparkSession job, ZoneId zone, boolean byEventTime) {
    long count = HiveSession.within(rows.sparkSession(), rows::count);
    Dataset<Row> own =
        job.createDataFrame(HiveSession.within(rows.sparkSession(), rows::javaRDD), rows.schema());
    List<Column> order = new ArrayList<>();
    Arrays.stream(own.columns()).skip(width + 2L).forEach(name -> order.add(quoted(name)));
    if (byEventTime && source.watermark().isPresent()) {
      own = withEventTime(own, source.watermark().get().column(), zone);
      order.add(0, quoted("_sluice_time"));
    }
    Column[] sortKeys = order.toArray(new Column[0]);
    Dataset<Row> sorted =
        own.repartitionByRange(StagedTable.partsFor(count), sortKeys)
            .sortWithinPartitions(sortKeys);
    StructType values = new StructType(Arrays.copyOf(rows.schema().fields(), width));
    StagedTable staged =
        StagedTable.of(
            table,
            sorted.queryExecution().toRdd().toJavaRDD(),
            SinkFormats.json(values, zone),
            width);
    requireNoWriter();
    return staged;
  }

  /** Computes the watermark's column beside the table's own values, which stay as they are. */
  private Dataset<Row> withEventTime(Dataset<Row> own, String column, ZoneId zone) {
    String[] names = own.columns();
    List<Column> typed = new ArrayList<>();
    List<Column> kept = new ArrayList<>();
    for (String name : names) {
      typed.add(quoted(name).as("_sluice_own" + kept.size()));
      kept.add(quoted("_sluice_own" + kept.size()).as(name));
    }
    Map<String, Column> visible = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    visible.put(TIMESTAMP, quoted(TIMESTAMP));
    visible.put(KEY, quoted(KEY));
    visible.put("topic.name", lit(source.topic()));
    visible.put("topic.partition", lit(0));
    visible.put(OFFSET, lit(0L));
    visible.put("topic.headers", lit(null).cast("array<struct<key:string,value:binary>>"));
    visible.put("processing_time", functions.current_timestamp());
    for (StructField field : schema.fields()) {
      visible.put(
          field.name(),
          Columns.find(own.schema(), field.name())
              .map(ordinal -> asDecoded(own.schema().apply(ordinal), field.dataType(), zone))
              .orElse(lit(null).cast(field.dataType())));
    }
    visible.forEach((name, value) -> typed.add(value.as(name)));
    Dataset<Row> computed = own.select(typed.toArray(new Column[0]));
    for (Map.Entry<String, String> entry : source.computed().entrySet()) {
      computed = computed.withColumn(entry.getKey(), functions.expr(entry.getValue()));
    }
    kept.add(quoted(column).as("_sluice_time"));
    return computed.select(kept.toArray(new Column[0]));
  }

  /** Times are parsed as the decoder will parse them, which knows more spellings than a cast. */
  private Column asDecoded(StructField stored, DataType wanted, ZoneId zone) {
    Column value = quoted(stored.name());
    DataType type = stored.dataType();
    if (wanted.equals(DataTypes.TimestampType)
        && (type.equals(DataTypes.StringType) || type instanceof NumericType)) {
      TextParser parser = TextParser.of(wanted, zone, source.timestampUnit());
      UDF1<String, @Nullable Timestamp> parse = text -> timeOf(text, parser);
      return functions.udf(parse, wanted).apply(value.cast(DataTypes.StringType));
    }
    return Cast.canCast(type, wanted) ? value.cast(wanted) : value;
  }

  /** Null for what its batch will reject as a bad record. */
  private static @Nullable Timestamp timeOf(@Nullable String text, TextParser parser) {
    try {
      return text == null
          ? null
          : Timestamp.from(Instant.EPOCH.plus((Long) parser.parse(text), ChronoUnit.MICROS));
    } catch (BadRecordException unreadable) {
      return null;
    }
  }

  private void requireNoWriter() {
    if (warehouse.isBeingWritten(table)) {
      throw new SluiceException(
          "The Hive table "
              + table
              + " may lack rows: "
              + KeptRows.BEING_WRITTEN
              + ", and run the backfill again.");
    }
  }
}
