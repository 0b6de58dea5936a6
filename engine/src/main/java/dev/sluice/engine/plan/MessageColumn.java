package dev.sluice.engine.plan;

import dev.sluice.core.Header;
import dev.sluice.core.Message;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The columns that every source has beside its format's, and that {@code select *} leaves out. */
@SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
enum MessageColumn {
  TOPIC("topic.name", DataTypes.StringType),
  PARTITION("topic.partition", DataTypes.IntegerType),
  OFFSET("topic.offset", DataTypes.LongType),
  TIMESTAMP("topic.timestamp", DataTypes.TimestampType),
  KEY("topic.key", DataTypes.BinaryType),
  HEADERS(
      "topic.headers",
      DataTypes.createArrayType(
          new StructType().add("key", DataTypes.StringType).add("value", DataTypes.BinaryType))),
  PROCESSING_TIME("processing_time", DataTypes.TimestampType),
  /** Only in a source with a watermark, whose column stands for it. {@link Stamping} fills it. */
  EVENT_TIME("_sluice_time", DataTypes.TimestampType);

  final String columnName;
  final DataType type;

  MessageColumn(String columnName, DataType type) {
    this.columnName = columnName;
    this.type = type;
  }

  void fill(
      InternalRow row,
      int ordinal,
      Message message,
      UTF8String topic,
      int partition,
      long nowMillis) {
    switch (this) {
      case TOPIC:
        row.update(ordinal, topic);
        break;
      case PARTITION:
        row.setInt(ordinal, partition);
        break;
      case OFFSET:
        row.setLong(ordinal, message.offset());
        break;
      case TIMESTAMP:
        setTime(row, ordinal, message.timestamp());
        break;
      case KEY:
        row.update(ordinal, message.key());
        break;
      case HEADERS:
        row.update(ordinal, headers(message.headers()));
        break;
      case PROCESSING_TIME:
        setTime(row, ordinal, nowMillis);
        break;
      case EVENT_TIME:
        break;
    }
  }

  private static void setTime(InternalRow row, int ordinal, long millis) {
    if (millis < 0) {
      row.setNullAt(ordinal);
    } else {
      row.setLong(ordinal, millis * 1000);
    }
  }

  private static GenericArrayData headers(List<Header> headers) {
    return new GenericArrayData(
        headers.stream()
            .map(header ->
                new GenericInternalRow(
                    new @Nullable Object[] {UTF8String.fromString(header.name()), header.value()}))
            .toArray());
  }
}
