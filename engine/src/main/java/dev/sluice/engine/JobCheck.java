package dev.sluice.engine;

import dev.sluice.conf.InvalidJobException;
import dev.sluice.conf.Job;
import dev.sluice.conf.Loaded;
import dev.sluice.conf.Problem;
import dev.sluice.engine.access.AccessCheck;
import dev.sluice.engine.plan.Destinations;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.engine.plan.Planner;
import dev.sluice.engine.plan.Sessions;
import dev.sluice.engine.run.FailureMessages;
import java.util.ArrayList;
import java.util.List;

/** Finds a job's mistakes without running it. */
public final class JobCheck {
  private JobCheck() {}

  /**
   * Returns the job if neither its file nor its SQL has a mistake.
   *
   * @throws InvalidJobException with the mistakes of both
   */
  public static Job offline(Loaded loaded) {
    Job job = loaded.job();
    List<Problem> problems = new ArrayList<>(loaded.problems());
    if (!job.sources().isEmpty() || !job.tables().isEmpty() || !job.pipelines().isEmpty()) {
      problems.addAll(Planner.problems(job, loaded.brokenNames(), Sessions.local(job)));
    }
    if (!problems.isEmpty()) {
      throw new InvalidJobException(problems);
    }
    return job;
  }

  /** Returns if the servers have all that a sound job needs. An outage is not waited out. */
  public static void connected(Job job) {
    PlannedJob plan = Planner.plan(job, Sessions.local(job), Destinations.live(job));
    try {
      AccessCheck.require(job, plan, AccessCheck.Purpose.CHECK);
    } catch (RuntimeException e) {
      throw FailureMessages.explained(e);
    }
  }
}
