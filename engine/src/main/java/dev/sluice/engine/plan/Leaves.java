package dev.sluice.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sluice.conf.PipelineConf;
import dev.sluice.core.Operator;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The streams that queries start from: one scan for each source, and earlier pipelines' results.
 */
final class Leaves {
  private final Context context;
  private final Map<Source, SourceScan> scans = new HashMap<>();
  private final Map<Pipeline, Flow> results;
  private final Map<Stage, List<LogicalPlan>> stageInputs;
  private final Map<Stage, Flow> stages = new HashMap<>();

  /** Each scan decodes what any of these optimised plans uses. */
  Leaves(
      Context context,
      Collection<LogicalPlan> plans,
      Map<Pipeline, Flow> results,
      Map<Stage, List<LogicalPlan>> stageInputs) {
    this.stageInputs = stageInputs;
    this.context = context;
    this.results = results;
    Map<Source, BitSet> used = new HashMap<>();
    for (LogicalPlan plan :
        plans.stream().flatMap(root -> Stage.withInputs(root, this::inputsOf)).collect(toList())) {
      Set<ExprId> uses = Uses.in(plan, node -> true);
      for (LogicalPlan node : Trees.collect(plan, LogicalPlan.class)) {
        Placeholder.subject(node, Source.class)
            .ifPresent(source ->
                markUsed(node, uses, used.computeIfAbsent(source, unused -> new BitSet())));
      }
    }
    used.forEach((source, columns) ->
        scans.put(
            source, new SourceScan(source, columns, context.onError(source), context.state())));
  }

  static boolean readsStream(LogicalPlan plan) {
    return !Placeholder.subjects(plan, Source.class).isEmpty()
        || !Placeholder.subjects(plan, Pipeline.class).isEmpty()
        || !Placeholder.subjects(plan, Stage.class).isEmpty();
  }

  Optional<Flow> flow(LogicalPlan node) {
    List<Attribute> output = Expressions.output(node);
    Optional<Stage> stage = Placeholder.subject(node, Stage.class);
    if (stage.isPresent()) {
      return Optional.of(result(compiled(stage.get()), output));
    }
    Optional<Source> source = Placeholder.subject(node, Source.class);
    return source.isPresent()
        ? source.map(found -> scan(found, output))
        : Placeholder.subject(node, Pipeline.class)
            .map(pipeline -> result(requireNonNull(results.get(pipeline)), output));
  }

  private Flow scan(Source source, List<Attribute> all) {
    SourceScan scan = requireNonNull(scans.get(source));
    List<Attribute> columns = new ArrayList<>();
    List<Inputs> inputs = new ArrayList<>();
    for (int column : scan.columns()) {
      columns.add(all.get(column));
      inputs.add(Inputs.column(source, column));
    }
    return Flow.from(
        context.spark(),
        scan,
        columns,
        Lineage.of(source).with(columns, inputs),
        source.format().splitsPartitions() ? Flow.Order.SHUFFLED : Flow.Order.SOURCE);
  }

  private List<LogicalPlan> inputsOf(Stage stage) {
    return requireNonNull(stageInputs.get(stage));
  }

  /** A stage has one operator, however many views and pipelines read it. */
  private Flow compiled(Stage stage) {
    Flow flow = stages.get(stage);
    if (flow == null) {
      List<Flow> inputs = new ArrayList<>();
      for (LogicalPlan analysed : stage.inputs()) {
        Meaning meaning = new Meaning(PipelineConf.Scope.STREAM, analysed);
        inputs.add(
            new Compiler(context, this, meaning, inputsOf(stage).get(inputs.size())).compile());
      }
      flow = stage.compile(inputs);
      stages.put(stage, flow);
    }
    return flow;
  }

  private Flow result(Flow result, List<Attribute> columns) {
    Operator operator = result.operator(context.spark());
    Lineage lineage = result.lineage().with(columns, result.lineage().ofEach(result.columns()));
    return Flow.from(context.spark(), operator, columns, lineage, result.order());
  }

  private static void markUsed(LogicalPlan leaf, Set<ExprId> uses, BitSet used) {
    List<Attribute> output = Expressions.output(leaf);
    for (int i = 0; i < output.size(); i++) {
      if (uses.contains(output.get(i).exprId())) {
        used.set(i);
      }
    }
  }
}
