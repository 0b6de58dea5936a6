package dev.sluice.core;

import java.io.Serializable;
import java.util.UUID;

/** What every task of one attempt at a batch knows. Sent to executors. */
public final class Attempt implements Serializable {
  private static final long serialVersionUID = 1L;

  private final UUID id = UUID.randomUUID();
  private final Batch batch;
  private final Origins origins;
  private final Counters counters;

  public Attempt(Batch batch, Origins origins, Counters counters) {
    this.batch = batch;
    this.origins = origins;
    this.counters = counters;
  }

  public UUID id() {
    return id;
  }

  public Batch batch() {
    return batch;
  }

  public Origins origins() {
    return origins;
  }

  public Counters counters() {
    return counters;
  }
}
