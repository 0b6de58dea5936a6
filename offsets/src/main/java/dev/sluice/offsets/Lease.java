package dev.sluice.offsets;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** Who wrote a record last, and when. The sequence grows by one with each write. */
public final class Lease {
  /** Of offsets that Sluice did not write. */
  public static final Lease NONE = new Lease("", 0, Instant.EPOCH, false);

  /** A running job writes at least this often while it has nothing to do. */
  public static final Duration RENEWAL = Duration.ofSeconds(10);

  /** A job that has not written for this long is taken to have died. */
  static final Duration EXPIRY = Duration.ofSeconds(60);

  private final String owner;
  private final long sequence;
  private final Instant time;
  private final boolean running;

  Lease(String owner, long sequence, Instant time, boolean running) {
    this.owner = owner;
    this.sequence = sequence;
    this.time = time;
    this.running = running;
  }

  /** A name that no other instance has, and that leads an operator to this process. */
  static String newOwner() {
    return ManagementFactory.getRuntimeMXBean().getName()
        + "/"
        + UUID.randomUUID().toString().substring(0, 8);
  }

  /** The lease that follows this one, of an owner that goes on running. */
  public Lease heldBy(String newOwner, Instant now) {
    return new Lease(newOwner, sequence + 1, now, true);
  }

  /** The lease that follows this one, of an owner that writes nothing more. */
  public Lease releasedBy(String newOwner, Instant now) {
    return new Lease(newOwner, sequence + 1, now, false);
  }

  public String owner() {
    return owner;
  }

  public long sequence() {
    return sequence;
  }

  public Instant time() {
    return time;
  }

  boolean running() {
    return running;
  }

  public boolean isHeldAt(Instant now) {
    return running && now.isBefore(time.plus(EXPIRY));
  }

  /** Tells this write from every other. */
  String token() {
    return sequence + " " + owner;
  }
}
