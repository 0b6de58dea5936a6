package dev.sluice.sinks.errors;

import dev.sluice.core.Attempt;
import java.io.Serializable;

/** A place for bad records. Sent to executors: holds settings only. */
public interface DeadLetters extends Serializable {
  Writer open(Attempt attempt);

  /** This place, for records that keep coming for as long as the job runs. */
  default DeadLetters forSteadyUse() {
    return this;
  }

  /** One task's dead letters. */
  interface Writer {
    void add(BadRecord record);

    /** Returns once all that were added are durable. More may follow. */
    void flush();
  }
}
