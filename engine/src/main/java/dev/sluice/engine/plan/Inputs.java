package dev.sluice.engine.plan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What a value is computed from. Immutable. */
final class Inputs {
  static final Inputs NONE = new Inputs(new HashMap<>(), false, false);

  /** Something that may differ between two changes to one row, such as the offset or the clock. */
  static final Inputs PER_MESSAGE = new Inputs(new HashMap<>(), true, false);

  static final Inputs LOOKED_UP = new Inputs(new HashMap<>(), false, true);

  private final Map<KeyedTable, BitSet> columns;
  private final boolean perMessage;
  private final boolean lookedUp;

  private Inputs(Map<KeyedTable, BitSet> columns, boolean perMessage, boolean lookedUp) {
    this.columns = columns;
    this.perMessage = perMessage;
    this.lookedUp = lookedUp;
  }

  static Inputs column(KeyedTable source, int column) {
    if (column >= source.width()) {
      return PER_MESSAGE;
    }
    Map<KeyedTable, BitSet> columns = new HashMap<>();
    columns.computeIfAbsent(source, unused -> new BitSet()).set(column);
    return new Inputs(columns, false, false);
  }

  Inputs and(Inputs other) {
    Map<KeyedTable, BitSet> both = new HashMap<>();
    columns.forEach((source, own) -> both.computeIfAbsent(source, unused -> new BitSet()).or(own));
    other.columns.forEach(
        (source, own) -> both.computeIfAbsent(source, unused -> new BitSet()).or(own));
    return new Inputs(both, perMessage || other.perMessage, lookedUp || other.lookedUp);
  }

  /** Whether a delete, which has only the key, is enough to compute it. */
  boolean isWithinKey(KeyedTable source) {
    return !lookedUp && beyondKey(source).isEmpty();
  }

  /** Whether it is made from the whole key, and from nothing else. */
  boolean isWholeKey(KeyedTable source) {
    return isWithinKey(source) && source.key().equals(columns.getOrDefault(source, new BitSet()));
  }

  boolean isLookedUp() {
    return lookedUp;
  }

  /**
   * The source's columns other than a table's key, and one bit past them for anything per message.
   */
  BitSet beyondKey(KeyedTable source) {
    BitSet rest = (BitSet) columns.getOrDefault(source, new BitSet()).clone();
    rest.andNot(source.key());
    rest.set(source.width(), perMessage);
    return rest;
  }
}
