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

  private final Map<Source, BitSet> columns;
  private final boolean perMessage;
  private final boolean lookedUp;

  private Inputs(Map<Source, BitSet> columns, boolean perMessage, boolean lookedUp) {
    this.columns = columns;
    this.perMessage = perMessage;
    this.lookedUp = lookedUp;
  }

  static Inputs column(Source source, int column) {
    if (column >= source.format().schema().size()) {
      return PER_MESSAGE;
    }
    Map<Source, BitSet> columns = new HashMap<>();
    columns.computeIfAbsent(source, unused -> new BitSet()).set(column);
    return new Inputs(columns, false, false);
  }

  Inputs and(Inputs other) {
    Map<Source, BitSet> both = new HashMap<>();
    columns.forEach((source, own) -> both.computeIfAbsent(source, unused -> new BitSet()).or(own));
    other.columns.forEach(
        (source, own) -> both.computeIfAbsent(source, unused -> new BitSet()).or(own));
    return new Inputs(both, perMessage || other.perMessage, lookedUp || other.lookedUp);
  }

  /** Whether a delete, which has only the key, is enough to compute it. */
  boolean isWithinKey(Source source) {
    return !lookedUp && beyondKey(source).isEmpty();
  }

  /** Whether it is made from the whole key, and from nothing else. */
  boolean isWholeKey(Source source) {
    return isWithinKey(source) && source.key().equals(columns.get(source));
  }

  boolean isLookedUp() {
    return lookedUp;
  }

  /**
   * The source's columns other than a table's key, and one bit past them for anything per message.
   */
  BitSet beyondKey(Source source) {
    BitSet rest = (BitSet) columns.getOrDefault(source, new BitSet()).clone();
    rest.andNot(source.key());
    rest.set(source.format().schema().size(), perMessage);
    return rest;
  }
}
