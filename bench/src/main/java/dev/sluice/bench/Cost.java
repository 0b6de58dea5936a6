package dev.sluice.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The seconds that a process took, by the clock and of CPU. */
record Cost(double seconds, double cpuSeconds) {
  static Cost median(List<Cost> costs) {
    return new Cost(median(costs, Cost::seconds), median(costs, Cost::cpuSeconds));
  }

  Cost minus(Cost other) {
    return new Cost(seconds - other.seconds, cpuSeconds - other.cpuSeconds);
  }

  static <T> double median(List<T> runs, ToDoubleFunction<T> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
