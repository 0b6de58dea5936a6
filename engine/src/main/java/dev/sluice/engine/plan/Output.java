package dev.sluice.engine.plan;

import dev.sluice.conf.SinkConf;
import dev.sluice.core.Operator;
import dev.sluice.sinks.Sink;
import dev.sluice.sinks.hbase.HBaseLayout;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One sink, and the operator that feeds it. */
final class Output {
  final String pipeline;
  final SinkConf conf;
  final Flow flow;
  final Operator rows;
  final Set<Source> sources;
  final Sink sink;
  private final @Nullable HBaseLayout layout;

  Output(
      Context context,
      String pipeline,
      SinkConf conf,
      Flow flow,
      Sink sink,
      @Nullable HBaseLayout layout) {
    this.pipeline = pipeline;
    this.conf = conf;
    this.flow = flow;
    this.rows = flow.operator(context.spark());
    this.sources = flow.lineage().sources();
    this.sink = sink;
    this.layout = layout;
  }

  Optional<HBaseLayout> hbase() {
    return Optional.ofNullable(layout);
  }
}
