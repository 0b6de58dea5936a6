package dev.sluice.joins.hive;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * A hash table over pages of entries, with no object per row. An address is a page's number and a
 * position in it. Sent to executors, where tasks share it.
 */
final class RowIndex implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The address after a bucket's last. */
  static final long NONE = -1;

  private final byte[][] pages;
  private final long[] buckets;

  /** Takes the pages over, and overwrites their links. */
  RowIndex(List<byte[]> content) {
    pages = content.toArray(new byte[0][]);
    Entry entry = new Entry(0);
    int rows = 1;
    for (byte[] page : pages) {
      for (int position = 0; position < page.length; position += entry.size()) {
        entry.moveTo(page, position);
        rows++;
      }
    }
    buckets = new long[2 * Integer.highestOneBit(rows)];
    Arrays.fill(buckets, NONE);
    for (int page = 0; page < pages.length; page++) {
      for (int position = 0; position < pages[page].length; position += entry.size()) {
        int bucket = bucket(entry.moveTo(pages[page], position).key());
        entry.linkTo(buckets[bucket]);
        buckets[bucket] = ((long) page << Integer.SIZE) | position;
      }
    }
  }

  /** Where the bucket starts that has this key's entries, among others. */
  long first(UnsafeRow key) {
    return buckets[bucket(key)];
  }

  Entry move(Entry entry, long address) {
    return entry.moveTo(pages[(int) (address >>> Integer.SIZE)], (int) address);
  }

  Iterator<InternalRow> values(int columns) {
    return new Entry(columns).values(Arrays.asList(pages).iterator());
  }

  private int bucket(UnsafeRow key) {
    return key.hashCode() & (buckets.length - 1);
  }
}
