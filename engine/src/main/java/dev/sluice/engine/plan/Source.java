package dev.sluice.engine.plan;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.Columns;
import dev.sluice.core.SourceFormat;
import dev.sluice.state.EventTime;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** One source with its columns: those of its format, and then the message's. Sent to executors. */
final class Source implements KeyedTable, Serializable {
  private static final long serialVersionUID = 1L;

  private final int index;
  private final SourceConf conf;
  private final SourceFormat format;
  private final List<MessageColumn> messageColumns = new ArrayList<>();
  private Stamping stamping = Stamping.NONE;

  /** {@code index} is its place among the job's sources. */
  Source(int index, SourceConf conf, SourceFormat format) {
    this.index = index;
    this.conf = conf;
    this.format = format;
    for (MessageColumn column : MessageColumn.values()) {
      if (column == MessageColumn.EVENT_TIME
          ? hasEventTime()
          : !Columns.find(format.schema(), column.columnName).isPresent()) {
        messageColumns.add(column);
      }
    }
  }

  private boolean hasEventTime() {
    boolean hasClock = messageColumns.contains(MessageColumn.PROCESSING_TIME);
    return conf.watermark()
        .filter(watermark ->
            !hasClock
                || !watermark.column().equalsIgnoreCase(MessageColumn.PROCESSING_TIME.columnName))
        .isPresent();
  }

  /** Called once, as the source is declared. */
  void stampWith(Stamping chosen) {
    stamping = chosen;
  }

  Stamping stamping() {
    return stamping;
  }

  /** The time that this column of the schema holds, if windows can go by it. */
  Optional<EventTime> timeIn(int column) {
    MessageColumn own = column < width() ? null : messageColumns.get(column - width());
    if (own == MessageColumn.EVENT_TIME) {
      return Optional.of(EventTime.ofSource(conf.table()));
    }
    return own == MessageColumn.PROCESSING_TIME
        ? Optional.of(EventTime.PROCESSING)
        : Optional.empty();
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

  @Override
  public String describe() {
    return "the cdc table '" + conf.table() + "'";
  }

  @Override
  public String remedy() {
    return "To work on the changes themselves, give the source \"changes\": \"events\".";
  }

  @Override
  public int width() {
    return format.schema().size();
  }

  @Override
  public List<String> keyNames() {
    return conf.key();
  }

  @Override
  public List<StructField> keyFields() {
    return KeyedTable.byName(format.schema(), key());
  }

  @Override
  public boolean deletes() {
    return true;
  }

  @Override
  public BitSet key() {
    BitSet key = new BitSet();
    conf.key().forEach(name -> Columns.find(format.schema(), name).ifPresent(key::set));
    return key;
  }
}
