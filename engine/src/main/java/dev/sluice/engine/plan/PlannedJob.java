package dev.sluice.engine.plan;

import com.codahale.metrics.Metric;
import com.codahale.metrics.Timer;
import dev.sluice.conf.InvalidJobException;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Attempt;
import dev.sluice.core.Batch;
import dev.sluice.core.BatchProcessor;
import dev.sluice.core.Counter;
import dev.sluice.core.Counters;
import dev.sluice.core.Origins;
import dev.sluice.core.StateKeeper;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.joins.HBaseLookup;
import dev.sluice.joins.LookupTable;
import dev.sluice.joins.hive.HiveOperator;
import dev.sluice.sinks.hbase.HBaseLayout;
import dev.sluice.sinks.hbase.Stamps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * A job that is ready for batches. Plans are made once, unless they read the clock or draw lots.
 */
public final class PlannedJob implements BatchProcessor {
  private final Context context;
  private final Catalog catalog;
  private final Wiring wiring;
  private final Origins origins;
  private final boolean replans;
  private final PlannedState state;
  private final PlanMetrics metrics;

  PlannedJob(Context context, Catalog catalog, Wiring wiring) {
    this.context = context;
    this.catalog = catalog;
    this.wiring = wiring;
    this.origins = new Origins(context.job().sources());
    this.replans =
        catalog.pipelines().stream()
            .flatMap(pipeline -> Stage.withInputs(pipeline.analysed(), Stage::inputs))
            .anyMatch(Volatility::wouldFreeze);
    this.state = new PlannedState(context, wiring);
    this.metrics = new PlanMetrics(wiring.outputs(), context.state());
  }

  @Override
  public Set<String> sources() {
    return wiring
        .operators(SourceScan.class)
        .map(scan -> scan.source().conf().table())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The names of this source's columns that some query uses. */
  public List<String> columnsRead(String table) {
    return wiring
        .operators(SourceScan.class)
        .filter(scan -> scan.source().conf().table().equals(table))
        .flatMap(scan -> Arrays.stream(scan.schema().fieldNames()))
        .collect(Collectors.toList());
  }

  public Outline outline() {
    return new Outliner(context, wiring).outline(catalog.pipelines());
  }

  /** What the job reads from Hive, in words. */
  public List<String> hiveReads() {
    return wiring
        .operators(HiveOperator.class)
        .map(operator -> operator.kept().read().describe())
        .collect(Collectors.toList());
  }

  /** What the job writes to HBase. */
  public List<HBaseLayout> hbaseSinks() {
    List<HBaseLayout> layouts = new ArrayList<>();
    wiring.outputs().forEach(output -> output.hbase().ifPresent(layouts::add));
    return layouts;
  }

  public List<KafkaSinkConf> kafkaSinks() {
    return wiring.outputs().stream()
        .map(output -> output.conf)
        .filter(KafkaSinkConf.class::isInstance)
        .map(KafkaSinkConf.class::cast)
        .collect(Collectors.toList());
  }

  /** Where its sources and sinks keep bad records. */
  public List<DeadLetterPlace> deadLetterPlaces() {
    List<DeadLetterPlace> places = new ArrayList<>();
    for (Output output : wiring.outputs()) {
      SourceConf first = output.sources.iterator().next().conf();
      DeadLetterPlace.of(output.conf.onError(), context.job(), first).ifPresent(places::add);
      for (Source source : output.sources) {
        DeadLetterPlace.of(source.conf().onError(), context.job(), source.conf())
            .ifPresent(places::add);
        DeadLetterPlace.ofLateRecords(context.job(), source.conf())
            .filter(place -> context.state().isUsed())
            .ifPresent(places::add);
      }
    }
    return places;
  }

  /** What the job reads from HBase. */
  public List<LookupTable> lookups() {
    return wiring.operators(HBaseLookup.class).map(HBaseLookup::table).collect(Collectors.toList());
  }

  @Override
  public boolean allowsNewCut() {
    return !context.state().isUsed()
        && kafkaSinks().stream()
            .noneMatch(sink -> sink.delivery() == KafkaSinkConf.Delivery.EXACTLY_ONCE);
  }

  @Override
  public int stampsFor(long records) {
    return Stamps.neededFor(records);
  }

  @Override
  public Map<Counter, Long> process(Batch batch, Runnable afterSink) {
    SparkContext spark = enterSession();
    Attempt attempt = new Attempt(batch, origins, new Counters(spark));
    Wiring current = replans ? rewire() : wiring;
    boolean stateful = context.state().isUsed();
    if (stateful) {
      context.state().begin(batch.pulse());
    }
    try (Evaluation evaluation = new Evaluation(attempt, current.shared())) {
      for (Output output : current.outputs()) {
        // With state, a watermark can give rows where no record has come.
        if (stateful
            || output.sources.stream()
                .anyMatch(source -> !batch.ranges(source.conf().table()).isEmpty())) {
          spark.setJobDescription(
              "batch " + batch.number() + ": " + output.pipeline + " to " + output.conf.dest());
          Timer.Context timing = metrics.sink(output).time();
          output.sink.write(evaluation.rows(output.rows), attempt);
          timing.stop();
          afterSink.run();
        }
      }
      evaluation.removeShuffles();
    }
    if (stateful) {
      Timer.Context timing = metrics.state().time();
      context.state().finish(batch.number());
      timing.stop();
    }
    return attempt.counters().totals();
  }

  @Override
  public Map<String, Metric> metrics() {
    return metrics.all();
  }

  @Override
  public Optional<StateKeeper> state() {
    return context.state().isUsed() ? Optional.of(state) : Optional.empty();
  }

  /** Keeps any state in this directory instead of the job's, until it is closed. */
  public void useScratchState(String directory, int buckets) {
    context.state().useScratch(directory, buckets);
  }

  /** Makes the session's settings those of this thread, and of the tasks that it starts. */
  private SparkContext enterSession() {
    SparkSession session = context.spark();
    SparkSession.setActiveSession(session);
    for (Tuple2<String, String> setting : Seqs.list(session.conf().getAll())) {
      if (setting._1().startsWith("spark.sql.")) {
        session.sparkContext().setLocalProperty(setting._1(), setting._2());
      }
    }
    return session.sparkContext();
  }

  private Wiring rewire() {
    Problems problems = new Problems(Collections.emptySet());
    Wiring fresh = new Wiring(context, catalog, problems);
    if (!problems.found().isEmpty()) {
      throw new InvalidJobException(problems.found());
    }
    context.hiveReads().keepOnlyFor(fresh.operators(HiveOperator.class));
    return fresh;
  }
}
