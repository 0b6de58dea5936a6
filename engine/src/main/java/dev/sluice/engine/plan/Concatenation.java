package dev.sluice.engine.plan;

import dev.sluice.core.Attempt;
import dev.sluice.core.Operator;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The rows of two pipelines with the same columns, as UNION ALL would give them. */
final class Concatenation implements Operator {
  private final Operator first;
  private final Operator second;

  private Concatenation(Operator first, Operator second) {
    this.first = first;
    this.second = second;
  }

  static Flow of(SparkSession spark, Flow first, Flow second) {
    List<Inputs> inputs = first.lineage().ofEach(first.columns());
    List<Inputs> more = second.lineage().ofEach(second.columns());
    for (int i = 0; i < inputs.size(); i++) {
      inputs.set(i, inputs.get(i).and(more.get(i)));
    }
    return Flow.from(
        spark,
        new Concatenation(
            first.asBranch(0, 2).operator(spark), second.asBranch(1, 2).operator(spark)),
        first.columns(),
        first.lineage().and(second.lineage()).with(first.columns(), inputs),
        Flow.Order.SHUFFLED.atLeast(first.order()).atLeast(second.order()));
  }

  @Override
  public StructType schema() {
    return first.schema();
  }

  @Override
  public List<Operator> inputs() {
    return Arrays.asList(first, second);
  }

  @Override
  public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> inputs) {
    return inputs.get(0).union(inputs.get(1));
  }
}
