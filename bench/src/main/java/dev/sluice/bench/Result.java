package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;

/** What one engine's runs of one workload cost, and as many runs on next to no input. */
record Result(int records, List<Cost> whole, List<Cost> startUp) {
  Result(int records) {
    this(records, new ArrayList<>(), new ArrayList<>());
  }

  double seconds() {
    return Cost.median(whole).seconds();
  }

  /** Records a second after start-up. */
  double rate() {
    return (records - Race.START_UP_RECORDS) / work().seconds();
  }

  /** Records a second, start-up included. */
  double wholeRate() {
    return records / seconds();
  }

  double cpuSecondsPerMillion() {
    return work().cpuSeconds() * 1e6 / (records - Race.START_UP_RECORDS);
  }

  /** A difference of under a second is mostly the noise of starting a JVM. */
  boolean isTooShort() {
    return work().seconds() < 1;
  }

  private Cost work() {
    return Cost.median(whole).minus(Cost.median(startUp));
  }
}
