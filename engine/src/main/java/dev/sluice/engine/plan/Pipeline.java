package dev.sluice.engine.plan;

import dev.sluice.conf.PipelineConf;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** One pipeline whose SQL has been analysed. */
final class Pipeline {
  private final PipelineConf conf;
  private final LogicalPlan analysed;
  private final Set<String> reads;

  Pipeline(PipelineConf conf, LogicalPlan analysed, Set<String> reads) {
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

  /**
   * Whether it is planned as a part of each query that reads it. Otherwise its rows are computed
   * once, for its sinks and its readers alike.
   */
  boolean isView() {
    return conf.sinks().isEmpty()
        && (conf.scope() == PipelineConf.Scope.STREAM || !Leaves.readsStream(analysed));
  }
}
