package dev.sluice.engine.run;

import dev.sluice.conf.Names;
import dev.sluice.conf.SluiceException;
import java.time.Clock;
import java.time.Duration;

/**
 * Faults for crash tests, off unless system properties ask for them. {@code
 * sluice.fault.halt=before-commit:3} halts the JVM the third time that it reaches that step, and
 * {@code sluice.fault.clockOffsetMs} shifts the clock that stamps come from.
 */
final class Faults {
  private static final int KILLED = 137;

  enum Step {
    AFTER_SINK,
    BEFORE_COMMIT,
    AFTER_COMMIT
  }

  private final String halt = System.getProperty("sluice.fault.halt", "");
  private final long[] reached = new long[Step.values().length];

  Faults() {
    if (!halt.matches("|(after-sink|before-commit|after-commit):[1-9]\\d*")) {
      throw new SluiceException(
          "sluice.fault.halt must be after-sink, before-commit or after-commit, a colon and a"
              + " count, not '"
              + halt
              + "'");
    }
  }

  Clock clock() {
    long offset = Long.getLong("sluice.fault.clockOffsetMs", 0);
    return Clock.offset(Clock.systemUTC(), Duration.ofMillis(offset));
  }

  @SuppressWarnings("EnumOrdinal")
  void reach(Step step) {
    if (halt.equals(Names.word(step) + ":" + ++reached[step.ordinal()])) {
      Runtime.getRuntime().halt(KILLED);
    }
  }
}
