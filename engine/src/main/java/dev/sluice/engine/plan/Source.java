package dev.sluice.engine.plan;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.Columns;
import dev.sluice.core.SourceFormat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** One source with its columns: those of its format, and then the message's. Sent to executors. */
final class Source implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int index;
  private final SourceConf conf;
  private final SourceFormat format;
  private final List<MessageColumn> messageColumns = new ArrayList<>();

  /** {@code index} is its place among the job's sources. */
  Source(int index, SourceConf conf, SourceFormat format) {
    this.index = index;
    this.conf = conf;
    this.format = format;
    for (MessageColumn column : MessageColumn.values()) {
      if (!Columns.find(format.schema(), column.columnName).isPresent()) {
        messageColumns.add(column);
      }
    }
  }

  int index() {
    return index;
  }

  SourceConf conf() {
    return conf;
  }

  SourceFormat format() {
    return format;
  }

  List<MessageColumn> messageColumns() {
    return messageColumns;
  }

  StructType schema() {
    StructType schema = format.schema();
    for (MessageColumn column : messageColumns) {
      schema = schema.add(column.columnName, column.type);
    }
    return schema;
  }

  /** The places of the primary key's columns. */
  BitSet key() {
    BitSet key = new BitSet();
    conf.key().forEach(name -> Columns.find(format.schema(), name).ifPresent(key::set));
    return key;
  }
}
