package dev.sluice.engine.run;

import static java.util.Objects.requireNonNull;

import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.SourceFormat;
import dev.sluice.core.StateKeeper;
import dev.sluice.engine.access.AccessCheck;
import dev.sluice.engine.hive.LiveWarehouse;
import dev.sluice.engine.hive.StagedFormat;
import dev.sluice.engine.hive.StagedTable;
import dev.sluice.engine.hive.TableAsSource;
import dev.sluice.engine.plan.Destinations;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.engine.plan.Planner;
import dev.sluice.engine.plan.Sessions;
import dev.sluice.formats.SourceFormats;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Ledger;
import dev.sluice.offsets.Offsets;
import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Runs a job's pipelines once, over Hive tables in place of topics. It holds the job's offsets
 * meanwhile, so its cells are older than all that the stream writes later, and it leaves its state
 * for the stream to go on from.
 */
public final class Backfill {
  private final Job job;
  private final Map<String, String> tables;
  private final Map<String, List<String>> orders;
  private final Map<String, StructType> schemas = new HashMap<>();
  private final Ending ending = new Ending();

  private long rows;

  /** Both maps go by a source's table name: to its Hive table, and to that table's sort columns. */
  public Backfill(Job job, Map<String, String> tables, Map<String, List<String>> orders) {
    this.job = job;
    this.tables = tables;
    this.orders = orders;
  }

  /** Returns the offsets at which the stream takes over. */
  public Offsets run() {
    SparkSession spark = Sessions.open(job);
    PlannedJob plan = Planner.plan(job, spark, Destinations.live(job), this::format);
    List<SourceConf> sources = JobRun.sourcesOf(job, plan);
    try {
      Map<String, TableAsSource> inputs = inputs(spark, plan, sources);
      AccessCheck.require(job, plan, AccessCheck.Purpose.RUN);
      try (JobOffsets offsets = new JobOffsets(job, sources)) {
        Ledger ledger = offsets.claimForBackfill(Clock.systemUTC());
        load(spark, plan, inputs, ledger);
        return ledger.position();
      }
    } catch (Exception e) {
      throw FailureMessages.explained(e);
    } finally {
      StopSignals.remove(ending);
      plan.state().ifPresent(StateKeeper::close);
    }
  }

  /** How many rows the run has read. */
  public long rows() {
    return rows;
  }

  private SourceFormat format(SourceConf source) {
    SourceFormat own = SourceFormats.of(source, job.timeZone());
    schemas.put(source.table(), own.schema());
    return tables.containsKey(source.table())
        ? new StagedFormat(source, own.schema(), job.timeZone())
        : own;
  }

  private Map<String, TableAsSource> inputs(
      SparkSession spark, PlannedJob plan, List<SourceConf> sources) {
    Map<String, TableAsSource> inputs = new LinkedHashMap<>();
    tables.forEach((name, table) -> {
      SourceConf source =
          sources.stream()
              .filter(read -> read.table().equals(name))
              .findFirst()
              .orElseThrow(() ->
                  new SluiceException(
                      "Cannot backfill '" + name + "': none of the job's sinks reads it."));
      inputs.put(
          name,
          new TableAsSource(
              new LiveWarehouse(spark),
              table,
              source,
              requireNonNull(schemas.get(name)),
              plan.columnsRead(name),
              orders.getOrDefault(name, Collections.emptyList())));
    });
    return inputs;
  }

  private void load(
      SparkSession spark, PlannedJob plan, Map<String, TableAsSource> inputs, Ledger ledger) {
    Map<String, StagedTable> staged = new LinkedHashMap<>();
    try {
      inputs.forEach((name, input) ->
          staged.put(name, input.stage(spark, job.timeZone(), plan.state().isPresent())));
      // Before this there is no batch to finish, so a signal simply ends the JVM.
      StopSignals.add(ending);
      rows =
          new BackfillLoop(job, plan, ledger, staged, new Cluster(spark.sparkContext()))
              .run(ending);
    } finally {
      staged.values().forEach(StagedTable::close);
      ledger.release();
    }
  }
}
