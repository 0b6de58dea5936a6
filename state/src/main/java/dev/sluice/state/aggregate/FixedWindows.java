package dev.sluice.state.aggregate;

import dev.sluice.state.store.ByteReader;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.NavigableMap;
import java.util.concurrent.TimeUnit;

/**
 * Tumbling and sliding windows, numbered from midnight of 1970-01-01 in the job's zone. Those that
 * start more than an hour apart follow the zone's clock changes. A span is a range of numbers.
 */
public final class FixedWindows implements Windows {
  private static final long serialVersionUID = 1L;
  private static final long SECOND = TimeUnit.SECONDS.toMicros(1);
  private static final long HOUR = TimeUnit.HOURS.toMicros(1);

  /** Any instant would do, but it must never change. */
  private static final Instant REFERENCE = Instant.parse("2020-01-01T00:00:00Z");

  private final long size;
  private final long slide;
  private final long offset;
  private final ZoneId zone;
  private final boolean followsClock;

  /** When window 0 starts, by the zone's standard time. */
  private final long origin;

  public FixedWindows(long size, long slide, long offset, ZoneId zone) {
    this.size = size;
    this.slide = slide;
    this.offset = offset;
    this.zone = zone;
    this.followsClock = slide > HOUR && !zone.getRules().isFixedOffset();
    this.origin = offset - zone.getRules().getStandardOffset(REFERENCE).getTotalSeconds() * SECOND;
  }

  @Override
  public boolean assign(long time, long watermark, Span span) {
    span.to = lastUpTo(time, 0);
    long first = size == slide ? span.to : lastUpTo(time, size) + 1;
    span.from = watermark <= time ? first : lastUpTo(watermark, size) + 1;
    return span.from == first;
  }

  /** The last window in which the point this far from its start is not after the time. */
  private long lastUpTo(long time, long fromStart) {
    long window = Math.floorDiv(time - origin - fromStart, slide);
    if (followsClock) {
      while (at(window, fromStart) > time) {
        window--;
      }
      while (at(window + 1, fromStart) <= time) {
        window++;
      }
    }
    return window;
  }

  private long at(long window, long fromStart) {
    if (!followsClock) {
      return origin + window * slide + fromStart;
    }
    long local = offset + window * slide + fromStart;
    LocalDateTime clock =
        LocalDateTime.ofEpochSecond(Math.floorDiv(local, SECOND), 0, ZoneOffset.UTC);
    return clock.atZone(zone).toEpochSecond() * SECOND + Math.floorMod(local, SECOND);
  }

  @Override
  public void place(Span span, ByteReader partial, NavigableMap<Long, Pane> panes) {
    for (long window = span.from; window <= span.to; window++) {
      long end = at(window, size);
      panes.computeIfAbsent(at(window, 0), start -> new Pane(start, end)).add(partial.fork());
    }
  }

  @Override
  public long closesAt(long end) {
    return end;
  }

  @Override
  public long reach() {
    return followsClock ? size + 2 * HOUR : size;
  }
}
