package dev.sluice.engine.plan;

import dev.sluice.conf.Job;
import dev.sluice.conf.OnError;
import dev.sluice.conf.TableConf;
import dev.sluice.core.BadRecords;
import dev.sluice.joins.LookupCache;
import dev.sluice.sinks.errors.DeadLetters;
import dev.sluice.sinks.errors.OnErrorPolicy;
import dev.sluice.state.JobState;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;

/** What stays the same while one job is planned and run. */
final class Context {
  private final UUID run = UUID.randomUUID();
  private final Job job;
  private final SparkSession spark;
  private final Destinations destinations;
  private final JobState state;
  private final HiveNames hiveNames;
  private final HiveReads hiveReads;

  Context(Job job, SparkSession spark, Destinations destinations) {
    this.job = job;
    this.spark = spark;
    this.destinations = destinations;
    this.state = new JobState(job);
    this.hiveNames = new HiveNames(spark, destinations.warehouse(spark), job.hiveTables());
    this.hiveReads = new HiveReads(spark, job.batch().retryFor());
  }

  Job job() {
    return job;
  }

  SparkSession spark() {
    return spark;
  }

  Destinations destinations() {
    return destinations;
  }

  JobState state() {
    return state;
  }

  HiveNames hiveNames() {
    return hiveNames;
  }

  HiveReads hiveReads() {
    return hiveReads;
  }

  LookupCache cache(String table, Optional<TableConf> declared) {
    return new LookupCache(run + " " + table, declared.flatMap(TableConf::cache));
  }

  BadRecords.Policy onError(Source source) {
    return onError(source.conf().onError(), "decode a record", source);
  }

  BadRecords.Policy onError(OnError onError, String step, Source source) {
    DeadLetters letters =
        DeadLetterPlace.of(onError, job, source.conf()).map(destinations::deadLetters).orElse(null);
    return new OnErrorPolicy(onError.action(), step, letters);
  }
}
