package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.state.EventTime;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The table that a stateful operator keeps up to date. */
final class ChangingResult implements KeyedTable {
  private final String pipeline;
  private final StructType columns;
  private final BitSet key;
  private final boolean deletes;
  private final Optional<EventTime> closing;

  ChangingResult(
      String pipeline,
      StructType columns,
      BitSet key,
      boolean deletes,
      Optional<EventTime> closing) {
    this.closing = closing;
    this.pipeline = pipeline;
    this.columns = columns;
    this.key = key;
    this.deletes = deletes;
  }

  @Override
  public String describe() {
    return "the changing result of '" + pipeline + "'";
  }

  @Override
  public String remedy() {
    return "Do this before the GROUP BY, or group by a window that is written once, when it closes.";
  }

  @Override
  public int width() {
    return columns.size();
  }

  @Override
  public BitSet key() {
    return key;
  }

  @Override
  public List<String> keyNames() {
    return key.stream().mapToObj(column -> columns.apply(column).name()).collect(toList());
  }

  @Override
  public boolean deletes() {
    return deletes;
  }

  @Override
  public List<StructField> keyFields() {
    return KeyedTable.byName(columns, key);
  }

  @Override
  public Optional<EventTime> closing() {
    return closing;
  }
}
