package dev.sluice.engine.plan;

import dev.sluice.conf.PipelineConf;
import dev.sluice.core.catalyst.Trees;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** One pipeline whose SQL has been analysed. */
final class Pipeline {
  private final PipelineConf conf;
  private final LogicalPlan analysed;
  private final Set<String> reads;
  private final Set<String> calls = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  Pipeline(PipelineConf conf, LogicalPlan analysed, Set<String> reads, LogicalPlan parsed) {
    Trees.collect(parsed, UnresolvedFunction.class).forEach(call -> calls.add(call.prettyName()));
    this.conf = conf;
    this.analysed = analysed;
    this.reads = reads;
  }

  PipelineConf conf() {
    return conf;
  }

  LogicalPlan analysed() {
    return analysed;
  }

  /** The tables that its SQL names, in lower case. */
  Set<String> reads() {
    return reads;
  }

  boolean calls(String function) {
    return calls.contains(function);
  }

  /**
   * Whether it is planned as a part of each query that reads it. Otherwise its rows are computed
   * once, for its sinks and its readers alike.
   */
  boolean isView() {
    return conf.sinks().isEmpty()
        && (conf.scope() == PipelineConf.Scope.STREAM || !Leaves.readsStream(analysed));
  }
}
