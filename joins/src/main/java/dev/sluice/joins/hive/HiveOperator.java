package dev.sluice.joins.hive;

import dev.sluice.core.Attempt;
import dev.sluice.core.Operator;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** An operator over what is kept of Hive tables. */
public abstract class HiveOperator implements Operator {
  private final KeptRows kept;

  private HiveOperator(KeptRows kept) {
    this.kept = kept;
  }

  /** Appends to each row its matches, or nulls. Rows stay in their task and in their order. */
  public static HiveOperator join(Operator stream, KeptRows kept, Probe probe) {
    return new HiveOperator(kept) {
      @Override
      public StructType schema() {
        return probe.joined();
      }

      @Override
      public List<Operator> inputs() {
        return Collections.singletonList(stream);
      }

      @Override
      public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> inputs) {
        return kept.during(attempt).join(inputs.get(0), probe);
      }
    };
  }

  /** Gives all of the values. */
  public static HiveOperator scan(KeptRows kept) {
    return new HiveOperator(kept) {
      @Override
      public StructType schema() {
        return kept.read().values();
      }

      @Override
      public List<Operator> inputs() {
        return Collections.emptyList();
      }

      @Override
      public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> inputs) {
        return kept.during(attempt).values(schema().size());
      }
    };
  }

  public KeptRows kept() {
    return kept;
  }
}
