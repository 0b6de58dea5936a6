package dev.sluice.engine.plan;

import dev.sluice.conf.ConsoleSinkConf;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SinkConf;
import dev.sluice.core.Operator;
import dev.sluice.core.RowShape;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.formats.SinkFormats;
import dev.sluice.sinks.ConsoleSink;
import dev.sluice.state.KeyedOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** A job's analysed pipelines, optimised and compiled into operators that end in sinks. */
final class Wiring {
  private final Context context;
  private final Catalog catalog;
  private final Problems problems;
  private final Map<Pipeline, Flow> results = new HashMap<>();
  private final Map<Stage, List<LogicalPlan>> stageInputs = new HashMap<>();
  private final List<Output> outputs = new ArrayList<>();
  private final Set<Operator> operators = new LinkedHashSet<>();
  private final Set<Operator> shared = new HashSet<>();

  Wiring(Context context, Catalog catalog, Problems problems) {
    this.context = context;
    this.catalog = catalog;
    this.problems = problems;
    long salt = ThreadLocalRandom.current().nextLong();
    Map<Pipeline, LogicalPlan> plans = new LinkedHashMap<>();
    for (Pipeline pipeline : catalog.pipelines()) {
      attempt(pipeline, () -> optimise(pipeline.analysed(), salt))
          .ifPresent(plan -> plans.put(pipeline, plan));
    }
    Leaves leaves =
        new Leaves(
            context,
            plans.keySet().stream()
                .filter(pipeline -> !pipeline.isView())
                .map(plans::get)
                .collect(Collectors.toList()),
            results,
            stageInputs);
    plans.forEach((pipeline, plan) -> wire(pipeline, plan, leaves));
    outputs.forEach(output -> countReader(output.rows));
  }

  List<Output> outputs() {
    return outputs;
  }

  /** Empty for a view. */
  Optional<Flow> result(Pipeline pipeline) {
    return Optional.ofNullable(results.get(pipeline));
  }

  /** Every operator that some sink needs. */
  Set<Operator> operators() {
    return operators;
  }

  <T> Stream<T> operators(Class<T> type) {
    return operators.stream().filter(type::isInstance).map(type::cast);
  }

  /**
   * Those with more than one reader, and those with state, which must run once and to their end.
   */
  Set<Operator> shared() {
    return shared;
  }

  private LogicalPlan optimise(LogicalPlan analysed, long salt) {
    for (Stage stage : Placeholder.subjects(analysed, Stage.class)) {
      if (!stageInputs.containsKey(stage)) {
        stageInputs.put(
            stage,
            stage.inputs().stream()
                .map(input -> optimise(input, salt))
                .collect(Collectors.toList()));
      }
    }
    return context.spark().sessionState().optimizer().execute(Volatility.reseed(analysed, salt));
  }

  private void wire(Pipeline pipeline, LogicalPlan plan, Leaves leaves) {
    if (!pipeline.isView()) {
      attempt(pipeline, () -> result(pipeline, plan, leaves))
          .ifPresent(result -> addSinks(pipeline, result));
    } else if (Leaves.readsStream(plan)) {
      // Only so that a view's mistakes are reported at its own line.
      attempt(
          pipeline,
          () ->
              result(
                  pipeline,
                  plan,
                  new Leaves(context, Collections.singleton(plan), results, stageInputs)));
    }
  }

  private Flow result(Pipeline pipeline, LogicalPlan plan, Leaves leaves) {
    if (!Leaves.readsStream(plan)) {
      Compiler.refuseTables(plan);
      throw new SettingException(
          "sql",
          Leaves.readsStream(pipeline.analysed())
              ? "The query can never return a row of its source. Mend its condition, or remove the pipeline."
              : "The query reads no source, so nothing would ever run it. Put a source's table in FROM.");
    }
    Meaning meaning = new Meaning(pipeline.conf().scope(), pipeline.analysed());
    Flow flow = new Compiler(context, leaves, meaning, plan).compile();
    // The optimiser keeps the columns' places, but not always their spelling.
    List<Attribute> columns = Expressions.output(pipeline.analysed());
    List<Inputs> inputs = flow.lineage().ofEach(flow.columns());
    Set<ExprId> clocked = Volatility.clockColumns(pipeline.analysed());
    for (int i = 0; i < columns.size(); i++) {
      inputs.set(
          i,
          inputs
              .get(i)
              .and(clocked.contains(columns.get(i).exprId()) ? Inputs.PER_MESSAGE : Inputs.NONE));
    }
    columns.replaceAll(column -> Expressions.attribute(column.name(), column.dataType()));
    Lineage lineage = flow.lineage().with(columns, inputs);
    return Flow.from(
        context.spark(), flow.operator(context.spark()), columns, lineage, flow.order());
  }

  private void addSinks(Pipeline pipeline, Flow result) {
    results.put(pipeline, result);
    PipelineConf conf = pipeline.conf();
    problems
        .attempt(conf::place, () -> new Routing(context, conf.grouping(), result))
        .ifPresent(routing -> addSinks(conf, result, routing));
  }

  private void addSinks(PipelineConf pipeline, Flow result, Routing routing) {
    for (SinkConf sink : pipeline.sinks()) {
      problems
          .attempt(
              sink::place,
              () ->
                  output(
                      pipeline.name(),
                      sink,
                      new Rekeying(context, pipeline, sink).apply(result),
                      routing))
          .ifPresent(outputs::add);
    }
  }

  private Output output(String pipeline, SinkConf sink, Flow result, Routing routing) {
    if (sink instanceof HBaseSinkConf) {
      return new HBaseSinkPlanner(context, catalog, (HBaseSinkConf) sink, routing)
          .plan(pipeline, result, outputs);
    }
    if (sink instanceof KafkaSinkConf) {
      return new KafkaSinkPlanner(context, catalog, (KafkaSinkConf) sink, routing)
          .plan(pipeline, result, outputs);
    }
    RowShape shape = result.lineage().shape(result.columns());
    ConsoleSink console =
        new ConsoleSink(
            shape,
            SinkFormats.json(shape.columns(), context.job().timeZone()),
            context.destinations().printLimit(((ConsoleSinkConf) sink).rows()),
            SinkRules.onError(context, sink, result),
            row -> context.destinations().print(sink.dest(), row));
    return new Output(context, pipeline, sink, routing.toConsole(result), console, null);
  }

  private <T> Optional<T> attempt(Pipeline pipeline, Supplier<T> step) {
    PipelineConf conf = pipeline.conf();
    Optional<T> done =
        problems.spoils(pipeline.reads())
            ? Optional.empty()
            : problems.attempt(conf::place, conf::sqlPlace, step);
    if (!done.isPresent()) {
      conf.tempTable().ifPresent(problems::spoil);
    }
    return done;
  }

  private void countReader(Operator operator) {
    if (operators.add(operator)) {
      operator.inputs().forEach(this::countReader);
      if (operator instanceof KeyedOperator) {
        shared.add(operator);
      }
    } else {
      shared.add(operator);
    }
  }
}
