package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.OnError;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Batch;
import dev.sluice.core.Counters;
import dev.sluice.core.Operator;
import dev.sluice.core.Origins;
import dev.sluice.core.Pulse;
import dev.sluice.core.StateKeeper;
import dev.sluice.sinks.errors.OnErrorPolicy;
import dev.sluice.state.JobState;
import dev.sluice.state.KeyedOperator;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A planned job's state. */
final class PlannedState implements StateKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(PlannedState.class);

  private final Context context;
  private final JobState state;
  private final List<KeyedOperator> operators;
  private final List<SourceScan> scans;

  PlannedState(Context context, Wiring wiring) {
    this.context = context;
    this.state = context.state();
    this.operators = wiring.operators(KeyedOperator.class).collect(toList());
    this.scans = wiring.operators(SourceScan.class).collect(toList());
    state.use(operators);
  }

  @Override
  public void restore(String version) {
    state.restore(version);
  }

  @Override
  public boolean isDue(Pulse pulse) {
    return state.isDue(pulse);
  }

  @Override
  public String written() {
    return state.written();
  }

  @Override
  public void beginReplay(Batch before, Set<String> midway, Set<String> cutShort) {
    for (KeyedOperator operator : operators) {
      if (operator.needsAllRecords() && readsAnyOf(operator, midway)) {
        throw new SluiceException(
            String.format(
                "Cannot replay from the middle of a topic: %s counts every record since the first, so no row of it would be complete. Use --from earliest, or leave its sinks out of --into.",
                operator.layout().name));
      }
      if (operator.needsAllRecords() && readsAnyOf(operator, cutShort)) {
        LOG.warn(
            "Kafka has deleted the oldest records, so {} counts only those that are left",
            operator.layout().name);
      }
    }
    Attempt attempt =
        new Attempt(
            before,
            new Origins(context.job().sources()),
            new Counters(context.spark().sparkContext()));
    BadRecords.Policy passOver =
        new OnErrorPolicy(OnError.Action.SKIP, "decode a record before the replay", null);
    state.beginReplay(
        before,
        cutShort,
        () ->
            scans.stream()
                .filter(scan -> scan.source().conf().watermark().isPresent())
                .forEach(scan -> scan.read(attempt, passOver).count()));
  }

  private static boolean readsAnyOf(Operator operator, Set<String> sources) {
    return operator instanceof SourceScan
        ? sources.contains(((SourceScan) operator).source().conf().table())
        : operator.inputs().stream().anyMatch(input -> readsAnyOf(input, sources));
  }

  @Override
  public void close() {
    state.close();
  }
}
