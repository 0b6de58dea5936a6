package dev.sluice.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;

/**
 * A map from bytes to bytes in a few large arrays. A hit costs two cache misses where a map of
 * objects costs five, and the collector has nothing to trace. Spark's own such map can neither
 * resize a value nor outlive a task.
 *
 * <p>One thread at a time may put. Any number may find meanwhile, as long as no key is put twice.
 */
public final class BytesMap {
  /** What {@link #find} gives for an unknown key. */
  public static final long NONE = -1;

  /** The size that a map's owner should stay under, which is a quarter of what it can address. */
  public static final long MAX_BYTES = 8L << 30;

  /** An entry is the key's length, the value's room, the key and the value, in whole words. */
  private static final int HEADER_BYTES = 8;

  /** Below the size at which G1 gives an array a region of its own. */
  private static final int PAGE_BYTES = 256 << 10;

  /** An entry's place is its page, and then its word in that page in so many bits. */
  private static final int WORD_BITS = 15;

  private static final int FIRST_PAGE_BYTES = 4 << 10;
  private static final int FIRST_SLOTS = 64;

  /** A slot holds an entry's place in these bits, and its key's hash above them. */
  private static final long PLACE = 0xFFFF_FFFFL;

  private final int seed = ThreadLocalRandom.current().nextInt();
  private volatile AtomicLongArray slots = new AtomicLongArray(FIRST_SLOTS);

  /** The first stays empty, so that no entry's place is zero. */
  private volatile byte[][] pages = {new byte[0]};

  private int lastPage;
  private int usedOfPage;
  private int size;
  private long pageBytes;

  /** The key's entry, or {@link #NONE}. It is good until that key is put again. */
  public long find(byte[] key) {
    AtomicLongArray table = slots;
    int hash = hash(key);
    for (int slot = hash; ; slot++) {
      long held = table.get(slot & (table.length() - 1));
      if (held == 0) {
        return NONE;
      }
      if ((held & ~PLACE) == tag(hash) && hasKey(held & PLACE, key)) {
        return held & PLACE;
      }
    }
  }

  /** The array that holds the entry's value. */
  public byte[] page(long entry) {
    return pages[(int) (entry >>> WORD_BITS)];
  }

  /** Where in its page the entry's value starts, which is at a whole word. */
  public int valueStart(long entry) {
    return start(entry) + HEADER_BYTES + words(keyLength(page(entry), start(entry)));
  }

  /** At least the value's length: exactly that, rounded up to words, for a key put only once. */
  public int valueRoom(long entry) {
    return room(page(entry), start(entry));
  }

  /** Maps the key, for which {@link #find} gave {@code entry}, to the value's first bytes. */
  public void put(long entry, byte[] key, byte[] value, int length) {
    if (entry != NONE && length <= valueRoom(entry)) {
      System.arraycopy(value, 0, page(entry), valueStart(entry), length);
      return;
    }
    // With room to spare, a value that keeps growing leaves few dead copies behind.
    long added = append(key, entry == NONE ? length : length + length / 4);
    System.arraycopy(value, 0, page(added), valueStart(added), length);
    link(slots, hash(key), entry, added);
    if (entry == NONE && ++size > slots.length() / 2) {
      grow();
    }
  }

  public int size() {
    return size;
  }

  /** The heap that the map takes. */
  public long bytes() {
    return pageBytes + (long) slots.length() * Long.BYTES;
  }

  /** The keys, roughly in the order of their arrival. */
  public List<byte[]> keys() {
    List<byte[]> keys = new ArrayList<>(size);
    for (long entry : entries()) {
      int from = start(entry) + HEADER_BYTES;
      keys.add(Arrays.copyOfRange(page(entry), from, from + keyLength(page(entry), start(entry))));
    }
    return keys;
  }

  /** In the order of their places, so that reading them walks through memory. */
  private long[] entries() {
    long[] entries = new long[size];
    for (int slot = 0, next = 0; next < size; slot++) {
      if (slots.get(slot) != 0) {
        entries[next++] = slots.get(slot) & PLACE;
      }
    }
    Arrays.sort(entries);
    return entries;
  }

  private void grow() {
    AtomicLongArray larger = new AtomicLongArray(slots.length() * 2);
    for (int slot = 0; slot < slots.length(); slot++) {
      long held = slots.get(slot);
      if (held != 0) {
        link(larger, (int) (held >>> Integer.SIZE), NONE, held & PLACE);
      }
    }
    slots = larger;
  }

  /** Publishes a finished entry, in place of an earlier one or in a free slot. */
  private static void link(AtomicLongArray table, int hash, long earlier, long entry) {
    int mask = table.length() - 1;
    int slot = hash & mask;
    while (table.get(slot) != 0 && (table.get(slot) & PLACE) != earlier) {
      slot = (slot + 1) & mask;
    }
    table.lazySet(slot, tag(hash) | entry);
  }

  private long append(byte[] key, int room) {
    int length = HEADER_BYTES + words(key.length) + words(room);
    if (length > pages[lastPage].length - usedOfPage) {
      addPage(length);
    }
    byte[] page = pages[lastPage];
    int start = usedOfPage;
    usedOfPage += length;
    Platform.putInt(page, address(start), key.length);
    Platform.putInt(page, address(start + Integer.BYTES), words(room));
    System.arraycopy(key, 0, page, start + HEADER_BYTES, key.length);
    return (long) lastPage << WORD_BITS | start / Long.BYTES;
  }

  /** An entry larger than a usual page fills one of its own. */
  private void addPage(int atLeast) {
    if (lastPage == PLACE >>> WORD_BITS) {
      throw new OutOfMemoryError("A map of " + size + " keys has outgrown " + pageBytes + " bytes");
    }
    int usual = (int) Math.min(PAGE_BYTES, Math.max(FIRST_PAGE_BYTES, pageBytes));
    byte[][] all = ++lastPage < pages.length ? pages : Arrays.copyOf(pages, 2 * pages.length);
    all[lastPage] = new byte[Math.max(usual, atLeast)];
    pageBytes += all[lastPage].length;
    usedOfPage = 0;
    pages = all;
  }

  private boolean hasKey(long entry, byte[] key) {
    byte[] page = page(entry);
    return keyLength(page, start(entry)) == key.length
        && ByteArrayMethods.arrayEquals(
            page, address(start(entry) + HEADER_BYTES), key, address(0), key.length);
  }

  private int hash(byte[] key) {
    return Murmur3_x86_32.hashUnsafeBytes(key, address(0), key.length, seed);
  }

  private static long tag(int hash) {
    return (long) hash << Integer.SIZE;
  }

  private static int start(long entry) {
    return ((int) entry & ((1 << WORD_BITS) - 1)) * Long.BYTES;
  }

  private static int keyLength(byte[] page, int start) {
    return Platform.getInt(page, address(start));
  }

  private static int room(byte[] page, int start) {
    return Platform.getInt(page, address(start + Integer.BYTES));
  }

  private static int words(int bytes) {
    return ByteArrayMethods.roundNumberOfBytesToNearestWord(bytes);
  }

  private static long address(int index) {
    return (long) Platform.BYTE_ARRAY_OFFSET + index;
  }
}
