package dev.sluice.state.aggregate;

import dev.sluice.state.store.ByteReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/** How times fall into windows, and when those close. Sent to executors. */
public interface Windows extends Serializable {

  /**
   * Sets the span to what a row of this time adds to. False if it comes too late for any of that.
   */
  boolean assign(long time, long watermark, Span span);

  /** Whether rows of both spans can share a partial. If so, {@code open} grows to cover both. */
  default boolean absorb(Span open, Span row) {
    return open.from == row.from && open.to == row.to;
  }

  /** Adds a span's partial to its windows, which are by their start. */
  void place(Span span, ByteReader partial, NavigableMap<Long, Pane> panes);

  /** The watermark that closes a window with this end. */
  long closesAt(long end);

  /** The earliest time of a row that would belong to a window with this start. */
  default long earliestRow(long start) {
    return start;
  }

  /** How far beyond a row its windows may end. */
  long reach();

  /** Whether a window keeps its start, and so can have members of its own. */
  default boolean isFixed() {
    return true;
  }

  /** Two numbers whose meaning is up to the kind of window. Empty when {@code from > to}. */
  final class Span {
    long from;
    long to;
  }

  /** One window of one key, while a batch works on it. */
  final class Pane {
    long start;
    long end;
    final List<ByteReader> partials = new ArrayList<>(2);
    boolean stored;
    boolean touched;

    Pane(long start, long end) {
      this.start = start;
      this.end = end;
    }

    void add(ByteReader partial) {
      partials.add(partial);
      touched = true;
    }
  }
}
