package dev.sluice.joins.hive;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How a stream's row finds its matches in a table. Sent to executors. */
public final class Probe implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What to do when several rows match. */
  public enum Several {
    TAKE_ALL,
    TAKE_ONE,
    /** A changing table's row has one key, and so can become only one row. */
    REFUSE
  }

  final StructType stream;
  final StructType values;
  final List<Expression> key;
  final @Nullable Expression condition;
  final Several several;
  final String table;

  /**
   * @param key bound to the stream's rows
   * @param condition what a match needs beyond an equal key, bound to the joined rows
   */
  public Probe(
      StructType stream,
      HiveRead read,
      List<Expression> key,
      @Nullable Expression condition,
      Several several) {
    this.stream = stream;
    this.values = read.values();
    this.key = new ArrayList<>(key);
    this.condition = condition;
    this.several = several;
    this.table = read.describe();
  }

  StructType joined() {
    StructType joined = stream;
    for (StructField field : values.fields()) {
      joined = joined.add(field.name(), field.dataType());
    }
    return joined;
  }
}
