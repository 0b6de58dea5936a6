package dev.sluice.engine.plan;

import dev.sluice.conf.PipelineConf;
import dev.sluice.core.Operator;
import dev.sluice.engine.plan.Outline.Kind;
import dev.sluice.engine.plan.Outline.Part;
import dev.sluice.engine.plan.Outline.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Outlines the very operators that a run would use. */
final class Outliner {
  private final Context context;
  private final Wiring wiring;
  private final Wording wording;
  private final Outline outline = new Outline();
  private final Part sources = new Part("Sources");

  /** The steps that each operator's rows last came from. */
  private final Map<Operator, List<Step>> ends = new HashMap<>();

  private final Map<Pipeline, Step> results = new LinkedHashMap<>();

  Outliner(Context context, Wiring wiring) {
    this.context = context;
    this.wiring = wiring;
    this.wording = new Wording(context);
  }

  Outline outline(List<Pipeline> planned) {
    outline.parts.add(sources);
    for (PipelineConf conf : context.job().pipelines()) {
      String title =
          conf.tempTable()
              .map(name -> "Pipeline " + name)
              .orElse(StringUtils.capitalize(conf.name()));
      Part part = new Part(title + " (" + conf.place() + ")");
      outline.parts.add(part);
      Optional<Pipeline> pipeline =
          planned.stream().filter(found -> found.conf().equals(conf)).findFirst();
      if (pipeline.isPresent()) {
        add(pipeline.get(), part);
      } else {
        part.steps.add(
            new Step(Kind.RESULT, "Not planned")
                .with("it needs a Hive table, and no metastore is configured")
                .with("the rights that it needs are not listed"));
      }
    }
    return outline;
  }

  private void add(Pipeline pipeline, Part part) {
    Step result = wording.result(pipeline);
    Optional<Operator> rows = rows(pipeline).filter(wiring.operators()::contains);
    if (rows.isPresent()) {
      List<Pipeline> read =
          Stage.withInputs(pipeline.analysed(), Stage::inputs)
              .flatMap(plan -> Placeholder.subjects(plan, Pipeline.class).stream())
              .collect(Collectors.toList());
      result.inputs.addAll(walk(rows.get(), resultsOf(read), part));
    } else {
      result.with(
          pipeline.isView()
              ? "a view: planned as a part of each query that reads it"
              : "never computed: no sink needs it");
    }
    part.steps.add(result);
    results.put(pipeline, result);
    Map<Operator, Step> known = resultsOf(new ArrayList<>(results.keySet()));
    for (Output output : wiring.outputs()) {
      if (pipeline.conf().sinks().contains(output.conf)) {
        Step sink = wording.sink(output);
        sink.inputs.addAll(walk(output.rows, known, part));
        part.steps.add(sink);
      }
    }
  }

  private Optional<Operator> rows(Pipeline pipeline) {
    return wiring.result(pipeline).map(flow -> flow.operator(context.spark()));
  }

  /** A pipeline that changes nothing shares its operator with what it reads; the last one wins. */
  private Map<Operator, Step> resultsOf(List<Pipeline> pipelines) {
    Map<Operator, Step> steps = new HashMap<>();
    pipelines.forEach(
        pipeline -> rows(pipeline).ifPresent(rows -> steps.put(rows, results.get(pipeline))));
    return steps;
  }

  /** Adds the steps that lead to the operator, unless an earlier pipeline has them. */
  private List<Step> walk(Operator operator, Map<Operator, Step> known, Part part) {
    if (known.containsKey(operator)) {
      return Collections.singletonList(known.get(operator));
    }
    List<Step> last = ends.get(operator);
    if (last == null) {
      Set<Step> inputs = new LinkedHashSet<>();
      operator.inputs().forEach(input -> inputs.addAll(walk(input, known, part)));
      last = new ArrayList<>(inputs);
      for (Step step : wording.steps(operator)) {
        step.inputs.addAll(last);
        (step.kind == Kind.SOURCE ? sources : part).steps.add(step);
        last = Collections.singletonList(step);
      }
      ends.put(operator, last);
    }
    return last;
  }
}
