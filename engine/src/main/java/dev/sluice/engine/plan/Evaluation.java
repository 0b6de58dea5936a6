package dev.sluice.engine.plan;

import dev.sluice.core.Attempt;
import dev.sluice.core.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.StorageLevel;

/** One attempt's rows of each operator. Those with several readers are computed once and kept. */
final class Evaluation implements AutoCloseable {
  private final Attempt attempt;
  private final Set<Operator> shared;
  private final Map<Operator, JavaRDD<byte[]>> kept = new HashMap<>();
  private final List<JavaRDD<InternalRow>> computed = new ArrayList<>();

  Evaluation(Attempt attempt, Set<Operator> shared) {
    this.attempt = attempt;
    this.shared = shared;
  }

  JavaRDD<InternalRow> rows(Operator operator) {
    if (!shared.contains(operator)) {
      return compute(operator);
    }
    JavaRDD<byte[]> blocks = kept.get(operator);
    if (blocks == null) {
      blocks =
          PackedRows.pack(compute(operator), operator.schema())
              .persist(StorageLevel.MEMORY_AND_DISK());
      kept.put(operator, blocks);
      // Left to its readers, a partition could be computed on two executors at once.
      blocks.count();
    }
    return PackedRows.unpack(blocks, operator.schema().size());
  }

  private JavaRDD<InternalRow> compute(Operator operator) {
    List<JavaRDD<InternalRow>> inputs = new ArrayList<>();
    for (Operator input : operator.inputs()) {
      inputs.add(rows(input));
    }
    JavaRDD<InternalRow> rows = operator.run(attempt, inputs);
    computed.add(rows);
    return rows;
  }

  /** Call it once no task runs any more. */
  void removeShuffles() {
    Shuffles shuffles = new Shuffles();
    computed.forEach(rows -> shuffles.removeBelow(rows.rdd()));
  }

  @Override
  public void close() {
    kept.values().forEach(blocks -> blocks.unpersist(false));
  }
}
