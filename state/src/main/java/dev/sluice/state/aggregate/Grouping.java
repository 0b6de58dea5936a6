package dev.sluice.state.aggregate;

import dev.sluice.core.RowShape;
import dev.sluice.state.Slots;
import dev.sluice.state.rows.RowCodec;
import java.io.Serializable;

/**
 * The rows that an aggregation reads: its keys, then its time if it goes by one, then the
 * functions' arguments. Its result has the keys, the window if it has one, and the functions'
 * values.
 */
public final class Grouping implements Serializable {
  private static final long serialVersionUID = 1L;

  final RowShape input;
  final int keys;
  final int timeOrdinal;

  private Grouping(RowShape input, int keys, int timeOrdinal) {
    this.input = input;
    this.keys = keys;
    this.timeOrdinal = timeOrdinal;
  }

  public static Grouping timed(RowShape input, int keys) {
    return new Grouping(input, keys, keys);
  }

  public static Grouping untimed(RowShape input, int keys) {
    return new Grouping(input, keys, RowCodec.UNUSED);
  }

  boolean isTimed() {
    return timeOrdinal != RowCodec.UNUSED;
  }

  Rank rank() {
    return new Rank(input.hidden(), timeOrdinal);
  }

  RowCodec keyCodec(Slots slots) {
    return new RowCodec(input.columns(), slots.keys());
  }
}
