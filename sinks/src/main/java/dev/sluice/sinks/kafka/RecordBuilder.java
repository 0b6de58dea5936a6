package dev.sluice.sinks.kafka;

import dev.sluice.conf.Encoding;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.core.Operation;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.RowShape;
import dev.sluice.core.SinkFormat;
import dev.sluice.formats.SinkFormats;
import dev.sluice.formats.cells.CellCodec;
import dev.sluice.sinks.OperationColumn;
import dev.sluice.sinks.TimeColumn;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Makes a Kafka record of each row. Sent to executors. */
public final class RecordBuilder implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int NONE = -1;

  private final String topic;
  private final RowShape shape;
  private final BitSet allColumns;
  private final OperationColumn operation;
  private final SinkFormat values;
  private final SinkFormat keys;
  private final int keyOrdinal;
  private final int partition;
  private final @Nullable TimeColumn time;
  private final @Nullable HeadersColumn headers;

  public RecordBuilder(KafkaSinkConf conf, RowShape shape, SinkFormat values, ZoneId zone) {
    StructType columns = shape.columns();
    this.topic = conf.dest();
    this.shape = shape;
    this.allColumns = shape.allColumns();
    this.operation = KafkaLayout.operation(conf, shape);
    this.values = values;
    this.keyOrdinal = conf.key().map(name -> Columns.require(columns, name, "key")).orElse(NONE);
    this.keys = keyOrdinal == NONE ? primaryKey(shape, zone) : textKey(columns, keyOrdinal, zone);
    this.partition = conf.partition().map(name -> partition(columns, name)).orElse(NONE);
    this.time = conf.timestamp().map(name -> new TimeColumn(columns, name)).orElse(null);
    this.headers = conf.headers().map(name -> new HeadersColumn(columns, name)).orElse(null);
  }

  private static SinkFormat textKey(StructType columns, int ordinal, ZoneId zone) {
    DataType type = columns.apply(ordinal).dataType();
    CellCodec codec =
        CellCodec.of(
            type.equals(DataTypes.BinaryType) ? Encoding.BINARY : Encoding.TEXT, type, zone);
    return () -> (row, operation, absent, timestamp) -> codec.encode(row, ordinal);
  }

  /** With no {@code key}, a table's changes still need to stay in order, row by row. */
  private static SinkFormat primaryKey(RowShape shape, ZoneId zone) {
    if (!shape.isTable()) {
      return () -> (row, operation, absent, timestamp) -> null;
    }
    SinkFormat json = SinkFormats.json(shape.columns(), zone);
    BitSet others = shape.valueColumns();
    return () -> {
      RowEncoder encoder = json.encoder();
      return (row, operation, absent, timestamp) ->
          encoder.encode(row, Operation.EVENT, others, timestamp);
    };
  }

  private static int partition(StructType columns, String name) {
    int ordinal = Columns.require(columns, name, "partition");
    DataType type = columns.apply(ordinal).dataType();
    if (!type.equals(DataTypes.IntegerType)) {
      throw new SettingException(
          "partition",
          String.format("The column '%s' is %s. Cast it to int.", name, type.simpleString()));
    }
    return ordinal;
  }

  String topic() {
    return topic;
  }

  RowShape shape() {
    return shape;
  }

  /** A builder for one task. It throws {@link BadRecordException}. */
  Function<InternalRow, ProducerRecord<byte[], byte[]>> open() {
    RowEncoder keyEncoder = keys.encoder();
    RowEncoder valueEncoder = values.encoder();
    return row -> {
      Operation does = operation.read(row);
      BitSet absent = shape.absent(row, does, allColumns);
      if (!absent.isEmpty()) {
        // A topic cannot be asked whether it has the row.
        shape
            .needsExistingRow(row)
            .ifPresent(reason -> {
              throw new BadRecordException(reason);
            });
      }
      long sourceTime = shape.hidden().timestamp(row);
      return new ProducerRecord<>(
          topic,
          partition(row),
          time == null || time.isNull(row) ? null : time.millis(row),
          keyEncoder.encode(row, does, absent, sourceTime),
          valueEncoder.encode(row, does, absent, sourceTime),
          headers == null ? null : headers.read(row));
    };
  }

  private @Nullable Integer partition(InternalRow row) {
    if (partition == NONE || row.isNullAt(partition)) {
      return null;
    }
    if (row.getInt(partition) < 0) {
      throw new BadRecordException(
          "The partition is "
              + row.getInt(partition)
              + ". Use pmod() to keep it from being negative.");
    }
    return row.getInt(partition);
  }
}
