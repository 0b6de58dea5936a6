package dev.sluice.engine.plan;

import dev.sluice.conf.Job;
import dev.sluice.conf.OnError;
import dev.sluice.conf.TableConf;
import dev.sluice.core.BadRecords;
import dev.sluice.joins.LookupCache;
import dev.sluice.sinks.errors.OnErrorPolicy;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;

/** What stays the same while one job is planned and run. */
final class Context {
  private final UUID run = UUID.randomUUID();
  private final Job job;
  private final SparkSession spark;
  private final Destinations destinations;

  Context(Job job, SparkSession spark, Destinations destinations) {
    this.job = job;
    this.spark = spark;
    this.destinations = destinations;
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

  LookupCache cache(String table, Optional<TableConf> declared) {
    return new LookupCache(run + " " + table, declared.flatMap(TableConf::cache));
  }

  BadRecords.Policy onError(Source source) {
    return onError(source.conf().onError(), "decode a record", source);
  }

  /** Dead letters go to the job's own cluster, or where it names none to that of the source. */
  BadRecords.Policy onError(OnError onError, String step, Source source) {
    Map<String, String> kafka =
        job.kafka().containsKey("bootstrap.servers") ? job.kafka() : source.conf().kafka();
    boolean keeps = onError.action() == OnError.Action.DEAD_LETTER;
    return new OnErrorPolicy(
        onError.action(), step, keeps ? destinations.deadLetters(onError, kafka) : null);
  }
}
