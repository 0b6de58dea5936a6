package dev.sluice.engine.run;

import dev.sluice.conf.Position;
import dev.sluice.conf.SluiceException;
import dev.sluice.engine.access.AccessCheck;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Ledger;
import dev.sluice.offsets.Offsets;
import java.time.Clock;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Where a run starts, and where it ends. */
public final class Scope {
  private final boolean bounded;
  private final Optional<Position> from;
  private final Optional<Position> until;

  private Scope(boolean bounded, Optional<Position> from, Optional<Position> until) {
    this.bounded = bounded;
    this.from = from;
    this.until = until;
  }

  /** From the stored offsets, until stopped. */
  public static Scope live() {
    return new Scope(false, Optional.empty(), Optional.empty());
  }

  /** From the stored offsets to the log ends seen at the start. */
  public static Scope untilCaughtUp() {
    return new Scope(true, Optional.empty(), Optional.empty());
  }

  /** A past range, by default up to the log ends seen at the start. Nothing is committed. */
  public static Scope replay(Position from, Optional<Position> until) {
    return new Scope(true, Optional.of(from), until);
  }

  boolean isBounded() {
    return bounded;
  }

  AccessCheck.Purpose purpose() {
    return from.isPresent() ? AccessCheck.Purpose.REPLAY : AccessCheck.Purpose.RUN;
  }

  Ledger ledger(JobOffsets offsets, Clock clock, Pulses pulses) {
    if (!from.isPresent()) {
      pulses.check(offsets);
      return offsets.claim(clock);
    }
    Ledger ledger = offsets.scratchLedger(from.get(), clock);
    pulses.beginReplay(ledger, offsets.logs().look());
    return ledger;
  }

  /** Turns the log ends of the moment into the furthest offsets that the run may read. */
  UnaryOperator<Offsets> bound(JobOffsets offsets, Offsets start) {
    if (!bounded) {
      return UnaryOperator.identity();
    }
    Offsets ends = offsets.logs().look().end();
    Offsets last = until.map(offsets::locate).orElse(ends).atMost(ends);
    if (until.isPresent() && last.past(start).isEmpty() && !start.past(last).isEmpty()) {
      throw new SluiceException(
          "Cannot replay: --until (" + last + ") lies before --from (" + start + ").");
    }
    return last::atMost;
  }
}
