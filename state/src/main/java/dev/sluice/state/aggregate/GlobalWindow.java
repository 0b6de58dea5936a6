package dev.sluice.state.aggregate;

import dev.sluice.state.Watermarks;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.Timers;
import java.util.NavigableMap;

/** The one window of a running aggregate: it holds every row, and never closes. */
public final class GlobalWindow implements Windows {
  private static final long serialVersionUID = 1L;

  @Override
  public boolean assign(long time, long watermark, Span span) {
    return true;
  }

  @Override
  public void place(Span span, ByteReader partial, NavigableMap<Long, Pane> panes) {
    panes.computeIfAbsent(0L, start -> new Pane(0, 0)).add(partial);
  }

  @Override
  public long closesAt(long end) {
    return Timers.NEVER;
  }

  @Override
  public long earliestRow(long start) {
    return Watermarks.END;
  }

  @Override
  public long reach() {
    return 0;
  }
}
