package dev.sluice.conf;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A job as far as it could be read, and its mistakes. */
public final class Loaded {
  private final Job job;
  private final List<Problem> problems;
  private final Set<String> brokenNames;

  Loaded(Job job, List<Problem> problems, Set<String> brokenNames) {
    this.job = job;
    this.problems = Collections.unmodifiableList(problems);
    this.brokenNames = Collections.unmodifiableSet(brokenNames);
  }

  /** The parts that are sound enough to plan. It must not run if there are problems. */
  public Job job() {
    return job;
  }

  /** In the file's order. */
  public List<Problem> problems() {
    return problems;
  }

  /** The SQL names of the sources, tables and pipelines left out. It ignores letter case. */
  public Set<String> brokenNames() {
    return brokenNames;
  }

  Job validJob() {
    if (!problems.isEmpty()) {
      throw new InvalidJobException(problems);
    }
    return job;
  }
}
