package dev.sluice.state.aggregate;

import dev.sluice.state.store.ByteReader;
import java.util.Map;
import java.util.NavigableMap;

/** Sessions: each row opens one for a gap, and those that overlap or touch become one. */
public final class SessionWindows implements Windows {
  private static final long serialVersionUID = 1L;

  private final long gap;

  public SessionWindows(long gap) {
    this.gap = gap;
  }

  @Override
  public boolean assign(long time, long watermark, Span span) {
    boolean inTime = time >= watermark;
    span.from = time;
    span.to = inTime ? time + gap : time - 1;
    return inTime;
  }

  @Override
  public boolean absorb(Span open, Span row) {
    if (row.from > open.to || row.to < open.from) {
      return false;
    }
    open.from = Math.min(open.from, row.from);
    open.to = Math.max(open.to, row.to);
    return true;
  }

  @Override
  public void place(Span span, ByteReader partial, NavigableMap<Long, Pane> panes) {
    Pane session = null;
    long start = span.from;
    long end = span.to;
    for (Map.Entry<Long, Pane> near = panes.floorEntry(span.to);
        near != null && near.getValue().end >= span.from;
        near = panes.floorEntry(span.to)) {
      Pane met = near.getValue();
      panes.remove(near.getKey());
      start = Math.min(start, met.start);
      end = Math.max(end, met.end);
      if (session != null) {
        met.partials.addAll(session.partials);
      }
      session = met;
    }
    if (session == null) {
      session = new Pane(start, end);
    }
    session.stored &= session.start == start && session.end == end;
    session.start = start;
    session.end = end;
    session.add(partial);
    panes.put(start, session);
  }

  /** A row at the very end would still join. */
  @Override
  public long closesAt(long end) {
    return end + 1;
  }

  @Override
  public long earliestRow(long start) {
    return start - gap;
  }

  @Override
  public long reach() {
    return gap;
  }

  @Override
  public boolean isFixed() {
    return false;
  }
}
