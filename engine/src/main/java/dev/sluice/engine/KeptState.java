package dev.sluice.engine;

import dev.sluice.conf.Job;
import dev.sluice.state.Versions;
import java.util.function.Predicate;

/** Tells, with no Spark running, which of a job's versions of state can still be restored. */
public final class KeptState {
  private KeptState() {}

  public static Predicate<String> of(Job job) {
    return version -> Versions.isKept(job, version);
  }
}
