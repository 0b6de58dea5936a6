package dev.sluice.engine.run;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Job;
import dev.sluice.conf.Position;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BatchProcessor;
import dev.sluice.engine.plan.Destinations;
import dev.sluice.engine.plan.Planner;
import dev.sluice.engine.plan.Sessions;
import dev.sluice.offsets.JobOffsets;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** One run of a job on Kafka: set it up, then call {@link #run} once. */
public final class JobRun {
  private final Job job;
  private final Scope scope;
  private final Function<SparkSession, BatchProcessor> planner;
  private final Ending ending = new Ending();
  private final List<Position> skips = new ArrayList<>();
  private @Nullable PrintStream terminal;

  public JobRun(Job job, Scope scope) {
    this(job, scope, spark -> Planner.plan(job, spark, Destinations.live(job)));
  }

  /** Runs another processor than the job's own plan. */
  public JobRun(Job job, Scope scope, Function<SparkSession, BatchProcessor> planner) {
    this.job = job;
    this.scope = scope;
    this.planner = planner;
  }

  /** Passes over the records at these offsets. */
  public JobRun skip(List<Position> records) {
    skips.addAll(records);
    return this;
  }

  /** Draws a bar on {@code err} while there is a backlog, if this JVM runs in a terminal. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is not in Java 8.
  public JobRun showProgress(PrintStream err) {
    terminal = System.console() == null ? null : err;
    return this;
  }

  /**
   * Returns when the scope is done, and throws if the run failed. SIGTERM, or interrupting this
   * thread, makes it commit its batch and return.
   */
  public Progress run() {
    StopSignals.add(ending);
    try {
      SparkSession spark = Sessions.open(job);
      Cluster cluster = new Cluster(spark.sparkContext());
      BatchProcessor processor = planner.apply(spark);
      List<SourceConf> sources = sourcesOf(job, processor);
      Progress progress = new Progress(terminal);
      JobOffsets offsets = new JobOffsets(job, sources);
      RunContext run = new RunContext(job, offsets.logs(), cluster, ending, progress);
      new Supervisor(run).supervise(new Driver(run, offsets, scope, processor, sources, skips));
      progress.erase();
      if (ending.failure().isPresent()) {
        throw FailureMessages.explained(ending.failure().get());
      }
      return progress;
    } finally {
      StopSignals.remove(ending);
    }
  }

  static List<SourceConf> sourcesOf(Job job, BatchProcessor processor) {
    List<SourceConf> sources =
        job.sources().stream()
            .filter(source -> processor.sources().contains(source.table()))
            .collect(toList());
    if (sources.isEmpty()) {
      throw new SluiceException(
          "Job '" + job.name() + "' has nothing to do: none of its sinks reads a source.");
    }
    return sources;
  }
}
