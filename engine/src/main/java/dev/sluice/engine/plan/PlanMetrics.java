package dev.sluice.engine.plan;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Timer;
import dev.sluice.core.MetricNames;
import dev.sluice.state.JobState;
import java.util.List;
import java.util.Map;

/** What only the plan can measure: the time of each sink, and the state. */
final class PlanMetrics {
  private final MetricRegistry registry = new MetricRegistry();

  PlanMetrics(List<Output> outputs, JobState state) {
    outputs.forEach(this::sink);
    if (state.isUsed()) {
      state();
      registry.register("stateBytes", (Gauge<Long>) state::bytes);
      registry.register("watermarkMillis", (Gauge<Long>) state::watermarkMillis);
    }
  }

  /** Includes all that feeds the sink and has not run for an earlier one. */
  Timer sink(Output output) {
    return registry.timer(
        MetricRegistry.name(
            "step.sink", MetricNames.part(output.pipeline), MetricNames.part(output.conf.dest())));
  }

  /** Storing a version, and removing old ones. */
  Timer state() {
    return registry.timer("step.state");
  }

  Map<String, Metric> all() {
    return registry.getMetrics();
  }
}
