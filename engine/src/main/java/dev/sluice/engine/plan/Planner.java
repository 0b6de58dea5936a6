package dev.sluice.engine.plan;

import dev.sluice.conf.InvalidJobException;
import dev.sluice.conf.Job;
import dev.sluice.conf.Problem;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.SourceFormats;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;

/** Turns a job into operators. It touches no server, unless a schema is only in a registry. */
public final class Planner {
  private Planner() {}

  /**
   * Plans a job to be run.
   *
   * @throws InvalidJobException with every mistake in its schemas, SQL and sinks
   */
  public static PlannedJob plan(Job job, SparkSession spark, Destinations destinations) {
    return plan(job, spark, destinations, source -> SourceFormats.of(source, job.timeZone()));
  }

  /** Likewise, with the sources in other formats than they declare. */
  public static PlannedJob plan(
      Job job,
      SparkSession spark,
      Destinations destinations,
      Function<SourceConf, SourceFormat> formats) {
    return sound(new Context(job, spark, destinations), formats);
  }

  /** Plans a job to be looked at. With no metastore, the pipelines that need one are left out. */
  public static PlannedJob preview(Job job, SparkSession spark) {
    return sound(offline(job, spark), source -> SourceFormats.of(source, job.timeZone()));
  }

  private static Context offline(Job job, SparkSession spark) {
    Context context = new Context(job, spark, Destinations.live(job));
    context.hiveNames().allowNoMetastore();
    return context;
  }

  private static PlannedJob sound(Context context, Function<SourceConf, SourceFormat> formats) {
    Problems problems = new Problems(Collections.emptySet());
    PlannedJob planned = plan(context, formats, problems);
    if (!problems.found().isEmpty()) {
      throw new InvalidJobException(problems.found());
    }
    return planned;
  }

  /**
   * The mistakes in the sound parts of a job whose other parts, with these names, were left out.
   */
  public static List<Problem> problems(Job job, Set<String> brokenNames, SparkSession spark) {
    Problems problems = new Problems(brokenNames);
    plan(offline(job, spark), source -> SourceFormats.of(source, job.timeZone()), problems);
    return problems.found();
  }

  /** One job at a time, since every session of a JVM shares {@code global_temp}. */
  private static synchronized PlannedJob plan(
      Context context, Function<SourceConf, SourceFormat> formats, Problems problems) {
    SparkSession.setActiveSession(context.spark());
    Catalog catalog = new Catalog(context, formats, problems);
    return new PlannedJob(context, catalog, new Wiring(context, catalog, problems));
  }
}
