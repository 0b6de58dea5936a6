package dev.sluice.engine.plan;

import static java.util.Objects.requireNonNull;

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

  /** Each scan decodes what any of these optimised plans uses. */
  Leaves(Context context, Collection<LogicalPlan> plans, Map<Pipeline, Flow> results) {
    this.context = context;
    this.results = results;
    Map<Source, BitSet> used = new HashMap<>();
    for (LogicalPlan plan : plans) {
      Set<ExprId> uses = Uses.in(plan, node -> true);
      for (LogicalPlan node : Trees.collect(plan, LogicalPlan.class)) {
        Placeholder.subject(node, Source.class)
            .ifPresent(
                source ->
                    markUsed(node, uses, used.computeIfAbsent(source, unused -> new BitSet())));
      }
    }
    used.forEach(
        (source, columns) ->
            scans.put(source, new SourceScan(source, columns, context.onError(source))));
  }

  static boolean readsStream(LogicalPlan plan) {
    return !Placeholder.subjects(plan, Source.class).isEmpty()
        || !Placeholder.subjects(plan, Pipeline.class).isEmpty();
  }

  Optional<Flow> flow(LogicalPlan node) {
    List<Attribute> output = Expressions.output(node);
    Optional<Source> source = Placeholder.subject(node, Source.class);
    return source.isPresent()
        ? source.map(found -> scan(found, output))
        : Placeholder.subject(node, Pipeline.class).map(pipeline -> result(pipeline, output));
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
        Flow.Order.SOURCE);
  }

  private Flow result(Pipeline pipeline, List<Attribute> columns) {
    Flow result = requireNonNull(results.get(pipeline));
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
