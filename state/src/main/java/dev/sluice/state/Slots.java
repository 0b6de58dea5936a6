package dev.sluice.state;

import java.io.Serializable;
import java.util.stream.IntStream;

/** For each stored key column and value, its place in today's query. Sent to executors. */
public final class Slots implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] keys;
  private final int[] values;

  Slots(int[] keys, int[] values) {
    this.keys = keys;
    this.values = values;
  }

  static Slots of(Layout layout) {
    return new Slots(
        IntStream.range(0, layout.keys.size()).toArray(),
        IntStream.range(0, layout.values.size()).toArray());
  }

  public int[] keys() {
    return keys;
  }

  /** {@link RowCodec#UNUSED} for what the query no longer needs. */
  public int[] values() {
    return values;
  }
}
