package dev.sluice.sinks.hbase;

import dev.sluice.clients.RowKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The net effect of one or more changes on one HBase row: perhaps a delete, and then cells. */
final class RowChange {
  /** In place of a value: the cell is to be removed. Compared by identity. */
  static final byte[] CLEAR = new byte[0];

  private static final int OVERHEAD_BYTES = 160;
  private static final int CELL_OVERHEAD_BYTES = 24;

  private final byte[] row;
  private boolean deletes;
  private byte @Nullable [] @Nullable [] cells;
  private @Nullable List<Doubt> doubts;

  private RowChange(byte[] row, boolean deletes, byte @Nullable [] @Nullable [] cells) {
    this.row = row;
    this.deletes = deletes;
    this.cells = cells;
  }

  static RowChange delete(byte[] row) {
    return new RowChange(row, true, null);
  }

  /** A null among the cells leaves that cell as it is. */
  static RowChange upsert(byte[] row, byte[] @Nullable [] cells) {
    return new RowChange(row, false, cells);
  }

  /**
   * Makes this partial update one that is right only if its row is in the table already. It keeps
   * the list.
   */
  void requireRow(List<Doubt> reasons) {
    doubts = reasons;
  }

  /** Adds the effect of a change that came after this one. */
  RowChange merge(RowChange later) {
    if (later.doubts == null || cells == null) {
      doubts = later.doubts;
    } else if (doubts != null) {
      doubts.addAll(later.doubts);
    }
    deletes |= later.deletes;
    byte[][] newer = later.cells;
    if (newer != null && cells != null) {
      for (int i = 0; i < newer.length; i++) {
        if (newer[i] == null) {
          newer[i] = cells[i];
        }
      }
    }
    cells = newer;
    return this;
  }

  /** Drops the cells, which were all in doubt. */
  void dropCells() {
    cells = null;
  }

  byte[] row() {
    return row;
  }

  RowKey key() {
    return new RowKey(row);
  }

  boolean hasCells() {
    return cells != null;
  }

  /** Whether some cell keeps what an earlier change gave it. */
  boolean leavesCells() {
    for (int i = 0; cells != null && i < cells.length; i++) {
      if (cells[i] == null) {
        return true;
      }
    }
    return false;
  }

  /** Whether what the row held before is deleted, whatever cells follow. */
  boolean deletes() {
    return deletes;
  }

  /** By identity, since an empty value is a value. */
  @SuppressWarnings("ReferenceEquality")
  static boolean clears(byte @Nullable [] cell) {
    return cell == CLEAR;
  }

  /** A value, {@link #CLEAR}, or null to leave the cell alone. */
  byte @Nullable [] cell(int column) {
    return cells == null ? null : cells[column];
  }

  /** The partial updates that are bad records unless the row exists, or null. */
  @Nullable List<Doubt> doubts() {
    return doubts;
  }

  /** About how much heap this takes. */
  int bytes() {
    int bytes = OVERHEAD_BYTES + row.length;
    if (cells != null) {
      for (byte[] cell : cells) {
        bytes += CELL_OVERHEAD_BYTES + (cell == null ? 0 : cell.length);
      }
    }
    return bytes;
  }

  /** A record to blame, and why. */
  static final class Doubt {
    final int origin;
    final long offset;
    final String reason;

    Doubt(int origin, long offset, String reason) {
      this.origin = origin;
      this.offset = offset;
      this.reason = reason;
    }
  }
}
