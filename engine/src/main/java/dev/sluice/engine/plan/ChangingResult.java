package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** The table that a stateful operator keeps up to date. */
final class ChangingResult implements KeyedTable {
  private final String pipeline;
  private final StructType columns;
  private final BitSet key;
  private final boolean deletes;

  ChangingResult(String pipeline, StructType columns, BitSet key, boolean deletes) {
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
}
