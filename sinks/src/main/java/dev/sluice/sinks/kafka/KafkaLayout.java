package dev.sluice.sinks.kafka;

import dev.sluice.conf.Format;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.core.Columns;
import dev.sluice.core.RowShape;
import dev.sluice.sinks.OperationColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;

/** Which of a query's columns make a record's value. */
public final class KafkaLayout {
  private KafkaLayout() {}

  /**
   * Those that the sink lists, or else all but those that only steer the record: its partition, its
   * headers, and the operation of a change envelope. A format with room for one column also leaves
   * out the key and the timestamp.
   */
  public static List<Integer> valueColumns(KafkaSinkConf conf, RowShape shape) {
    StructType columns = shape.columns();
    if (!conf.columns().isEmpty()) {
      return conf.columns().stream()
          .map(name -> Columns.require(columns, name, "columns"))
          .collect(Collectors.toList());
    }
    List<Integer> value = IntStream.range(0, columns.size()).boxed().collect(Collectors.toList());
    List<Optional<Integer>> steering = new ArrayList<>();
    steering.add(conf.partition().map(name -> Columns.require(columns, name, "partition")));
    steering.add(conf.headers().map(name -> Columns.require(columns, name, "headers")));
    steering.add(operation(conf, shape).ordinal());
    if (conf.format() == Format.TEXT || conf.format() == Format.BYTES) {
      steering.add(conf.timestamp().map(name -> Columns.require(columns, name, "timestamp")));
      steering.add(conf.key().map(name -> Columns.require(columns, name, "key")));
    }
    for (Optional<Integer> column : steering) {
      if (column.isPresent() && value.size() > 1) {
        value.remove(/* element */ column.get());
      }
    }
    return value;
  }

  static OperationColumn operation(KafkaSinkConf conf, RowShape shape) {
    return conf.cdc().isPresent()
        ? OperationColumn.of(shape, Optional.empty())
        : OperationColumn.none(shape);
  }
}
