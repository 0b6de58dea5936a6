package dev.sluice.state.aggregate;

import dev.sluice.core.Operation;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Reduction;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Keys;
import dev.sluice.state.store.Timers;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a key's open windows in one entry, in order: each a start, a length and a partial. */
final class WindowReducer implements KeyedLogic.Reducer {
  private final Reduction reduction;
  private final Windows windows;
  private final Partials partials;
  private final Aggregation.Output output;
  private final Emit emit;
  private final boolean hasKeys;
  private final NavigableMap<Long, Windows.Pane> panes = new TreeMap<>();
  private final Windows.Span span = new Windows.Span();

  WindowReducer(WindowAggregation aggregation, Reduction reduction) {
    this.reduction = reduction;
    this.windows = aggregation.windows;
    this.partials = new Partials(aggregation.calls, reduction.frame().slots());
    this.output = aggregation.new Output(reduction);
    this.hasKeys = aggregation.grouping.keys > 0;
    // A replay may end in the middle of a window.
    this.emit =
        reduction.frame().isReplay() && aggregation.grouping.isTimed()
            ? Emit.WHEN_CLOSED
            : aggregation.emit;
  }

  @Override
  public long reduce(
      Bytes key, @Nullable ByteReader stored, List<ByteReader> messages, ByteWriter next) {
    if (emit == Emit.WHEN_NEW && stored != null) {
      next.write(stored);
      return Timers.NEVER;
    }
    panes.clear();
    if (stored != null) {
      forEachPane(stored.fork(), pane -> panes.put(pane.start, pane));
    }
    for (ByteReader message : messages) {
      span.from = message.readNumber();
      span.to = span.from + message.readNumber();
      windows.place(span, message, panes);
    }
    if (stored != null && emit == Emit.ON_CHANGE && !windows.isFixed()) {
      forEachPane(stored, before -> deleteIfGone(key, before));
    }
    long due = Timers.NEVER;
    for (Windows.Pane pane : panes.values()) {
      if (advance(key, pane, next)) {
        due = Math.min(due, windows.closesAt(pane.end));
      }
    }
    return due;
  }

  private static void forEachPane(ByteReader stored, Consumer<Windows.Pane> reader) {
    while (stored.hasMore()) {
      long start = stored.readNumber();
      Windows.Pane pane = new Windows.Pane(start, start + stored.readCount());
      pane.partials.add(stored.readField());
      pane.stored = true;
      reader.accept(pane);
    }
  }

  /** A session that has grown is another row. */
  private void deleteIfGone(Bytes key, Windows.Pane before) {
    Windows.Pane now = panes.get(before.start);
    if (now == null || now.end != before.end) {
      give(key, before, null, Operation.DELETE);
    }
  }

  /** Gives the window's row if that is due, and writes the window if it stays. */
  private boolean advance(Bytes key, Windows.Pane pane, ByteWriter next) {
    boolean stays = windows.closesAt(pane.end) > reduction.watermark();
    if (stays && !pane.touched) {
      header(pane, next).writeField(pane.partials.get(0));
      return true;
    }
    Partials.Partial partial = merge(key, pane, stays);
    // With no GROUP BY, SQL gives a row even for an empty table.
    if (partial.rows() == 0 && hasKeys) {
      if (pane.stored) {
        give(key, pane, null, Operation.DELETE);
      }
      return false;
    }
    boolean gives = emit == Emit.WHEN_CLOSED ? !stays : pane.touched;
    if (gives && reduction.frame().seesAllFrom(windows.earliestRow(pane.start))) {
      boolean isNew = !pane.stored || emit == Emit.WHEN_CLOSED;
      give(key, pane, partial, isNew ? Operation.INSERT : Operation.UPDATE);
    }
    if (stays) {
      partial.writeAsField(header(pane, next));
    }
    return stays;
  }

  private void give(
      Bytes key, Windows.Pane pane, Partials.@Nullable Partial partial, Operation operation) {
    output.add(key, pane.start, pane.end, windows.closesAt(pane.end), partial, operation);
  }

  private Partials.Partial merge(Bytes key, Windows.Pane pane, boolean stays) {
    Partials.Partial partial = partials.create();
    pane.partials.forEach(partial::merge);
    if (windows.isFixed() && (stays || pane.stored)) {
      partial.settle(slot -> (value, change) -> countMember(key, pane, slot, value, change));
    }
    return partial;
  }

  private long countMember(Bytes key, Windows.Pane pane, int slot, Bytes value, long change) {
    ByteWriter member = key.writeAsField(new ByteWriter().writeByte(Keys.MEMBER));
    value.writeAsField(member.writeNumber(pane.start).writeCount(slot));
    return reduction.countMember(Bytes.of(member.toArray()), change, windows.closesAt(pane.end));
  }

  private static ByteWriter header(Windows.Pane pane, ByteWriter next) {
    return next.writeNumber(pane.start).writeCount(pane.end - pane.start);
  }
}
