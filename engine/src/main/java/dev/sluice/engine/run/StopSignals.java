package dev.sluice.engine.run;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.util.SignalUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction0;

/**
 * Turns SIGTERM and SIGINT into a request to stop. A shutdown hook would not do: Spark's and
 * Hadoop's own hooks run beside it, and take the context and the file systems away mid-batch. A
 * second signal ends the JVM as usual.
 */
final class StopSignals {
  private static final Logger LOG = LoggerFactory.getLogger(StopSignals.class);
  private static final Set<Ending> RUNS = ConcurrentHashMap.newKeySet();

  static {
    SignalUtils.register("TERM", new Handler());
    SignalUtils.register("INT", new Handler());
  }

  private StopSignals() {}

  static void add(Ending run) {
    RUNS.add(run);
  }

  static void remove(Ending run) {
    RUNS.remove(run);
  }

  /** Answers whether the signal has been dealt with. */
  private static final class Handler extends AbstractFunction0<Object> {
    @Override
    public Object apply() {
      boolean handled = RUNS.stream().anyMatch(run -> !run.hasBegun());
      RUNS.forEach(Ending::begin);
      if (handled) {
        LOG.info("Stopping once the present batch is committed");
      }
      return handled;
    }
  }
}
