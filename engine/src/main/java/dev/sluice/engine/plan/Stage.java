package dev.sluice.engine.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/**
 * A stateful step that was cut out of a pipeline's analysed plan. Its inputs are optimised apart,
 * so the optimiser can change neither what the state holds nor which rows are late.
 */
interface Stage {
  /** Analysed plans that give exactly what the operator reads. */
  List<LogicalPlan> inputs();

  StructType columns();

  /** What bounds the time in this column of the result, or in a field of it. */
  Optional<Timing> timing(int ordinal, int field);

  /** Called anew whenever the job is wired. */
  Flow compile(List<Flow> inputs);

  /** The plan, and the inputs of every stage that it leads to. */
  static Stream<LogicalPlan> withInputs(
      LogicalPlan plan, Function<Stage, List<LogicalPlan>> inputsOf) {
    return Stream.concat(
        Stream.of(plan),
        Placeholder.subjects(plan, Stage.class).stream()
            .distinct()
            .flatMap(stage -> inputsOf.apply(stage).stream())
            .flatMap(input -> withInputs(input, inputsOf)));
  }
}
