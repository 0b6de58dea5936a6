package dev.sluice.state;

import dev.sluice.core.Attempt;
import java.io.Serializable;

/** What the tasks of one operator know of the attempt. Sent to executors. */
public final class Frame implements Serializable {
  private static final long serialVersionUID = 1L;

  /** In place of a replay's {@code unseenUpTo}. */
  static final long LIVE = Long.MIN_VALUE;

  private final Attempt attempt;
  private final Slots slots;
  private final long closedUpTo;
  private final long unseenUpTo;

  Frame(Attempt attempt, Slots slots, long closedUpTo, long unseenUpTo) {
    this.attempt = attempt;
    this.slots = slots;
    this.closedUpTo = closedUpTo;
    this.unseenUpTo = unseenUpTo;
  }

  public Attempt attempt() {
    return attempt;
  }

  public Slots slots() {
    return slots;
  }

  /** The operator's watermark before this batch. */
  long closedUpTo() {
    return closedUpTo;
  }

  public boolean isReplay() {
    return unseenUpTo != LIVE;
  }

  /** False if the run is a replay, and records of this time or later may lie before its start. */
  public boolean seesAllFrom(long time) {
    return time > unseenUpTo;
  }
}
