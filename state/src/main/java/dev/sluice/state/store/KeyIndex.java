package dev.sluice.state.store;

import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;

/**
 * Numbers distinct keys from 0, in the order in which they first come. It lies in three arrays,
 * since a look-up in a map of objects spends most of its time waiting for memory.
 */
public final class KeyIndex {
  private static final long BASE = Platform.BYTE_ARRAY_OFFSET;

  private final ByteWriter keys = new ByteWriter();

  /** Where each key starts, and so where the one before it ends. */
  private final int[] starts;

  /** Zero, or a key's hash and its number plus one. At most half are in use. */
  private final long[] slots;

  private int size;

  /** For at most this many keys at a time. */
  public KeyIndex(int capacity) {
    starts = new int[capacity + 1];
    slots = new long[4 * Integer.highestOneBit(Math.max(1, capacity))];
  }

  public int size() {
    return size;
  }

  /** The key's number. A key that is new gets what {@link #size} was. */
  public int numberOf(byte[] array, int from, int length) {
    int hash = Bytes.hash(array, from, length);
    int mask = slots.length - 1;
    int at = hash & mask;
    for (long slot = slots[at]; slot != 0; slot = slots[at]) {
      int number = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && starts[number + 1] - starts[number] == length
          && ByteArrayMethods.arrayEquals(
              array, BASE + from, keys.array(), BASE + starts[number], length)) {
        return number;
      }
      at = (at + 1) & mask;
    }
    starts[size + 1] = keys.write(array, from, length).size();
    slots[at] = (long) hash << 32 | (size + 1);
    return size++;
  }

  public Bytes key(int number) {
    return Bytes.of(Arrays.copyOfRange(keys.array(), starts[number], starts[number + 1]));
  }

  public void clear() {
    keys.clear();
    Arrays.fill(slots, 0);
    size = 0;
  }
}
