package dev.sluice.sinks.hbase;

import dev.sluice.clients.RowKey;
import dev.sluice.core.BytesMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each row key's net change, packed: a byte of flags, and then each cell's length and bytes. */
final class Fold {
  private static final int DELETES = 1;
  private static final int HAS_CELLS = 2;
  private static final int UNTOUCHED = -1;
  private static final int CLEARED = -2;

  /** What a key will take while the keys are sorted, beside its own bytes. */
  private static final int SORTED_KEY_BYTES = 80;

  private static final int DOUBT_BYTES = 400;

  private final int columns;
  private final BytesMap changes = new BytesMap();
  private final Map<RowKey, List<RowChange.Doubt>> doubts = new HashMap<>();
  private ByteBuffer packed = ByteBuffer.allocate(0);
  private long otherBytes;

  Fold(int columns) {
    this.columns = columns;
  }

  /** Adds a change that came after all those added so far. */
  void add(RowChange change) {
    long entry = changes.find(change.row());
    RowChange net = change;
    if (entry == BytesMap.NONE) {
      otherBytes += SORTED_KEY_BYTES + change.row().length;
    } else if (change.leavesCells()) {
      net = unpack(change.row(), entry).merge(change);
    } else if ((changes.page(entry)[changes.valueStart(entry)] & DELETES) != 0) {
      net = RowChange.delete(change.row()).merge(change);
    }
    pack(net);
    changes.put(entry, net.row(), packed.array(), packed.position());
    keepDoubts(net);
  }

  /** About how much heap the fold takes by the time it is written. */
  long bytes() {
    return changes.bytes() + otherBytes;
  }

  List<RowKey> sortedKeys() {
    List<RowKey> keys = new ArrayList<>(changes.size());
    changes.keys().forEach(key -> keys.add(new RowKey(key)));
    Collections.sort(keys);
    return keys;
  }

  RowChange netChange(RowKey key) {
    return unpack(key.bytes(), changes.find(key.bytes()));
  }

  private void keepDoubts(RowChange net) {
    List<RowChange.Doubt> own = net.doubts();
    if (own != null) {
      doubts.put(net.key(), own);
      otherBytes += DOUBT_BYTES;
    } else if (!doubts.isEmpty()) {
      doubts.remove(net.key());
    }
  }

  private void pack(RowChange change) {
    int length = 1 + columns * Integer.BYTES + change.bytes();
    if (length > packed.capacity()) {
      packed = ByteBuffer.allocate(2 * length);
    }
    packed.clear();
    packed.put((byte) ((change.deletes() ? DELETES : 0) | (change.hasCells() ? HAS_CELLS : 0)));
    for (int i = 0; change.hasCells() && i < columns; i++) {
      byte[] cell = change.cell(i);
      if (cell == null || RowChange.clears(cell)) {
        packed.putInt(cell == null ? UNTOUCHED : CLEARED);
      } else {
        packed.putInt(cell.length).put(cell);
      }
    }
  }

  private RowChange unpack(byte[] row, long entry) {
    ByteBuffer in =
        ByteBuffer.wrap(changes.page(entry), changes.valueStart(entry), changes.valueRoom(entry));
    int flags = in.get();
    if ((flags & HAS_CELLS) == 0) {
      return RowChange.delete(row);
    }
    byte[][] cells = new byte[columns][];
    for (int i = 0; i < columns; i++) {
      cells[i] = cell(in);
    }
    RowChange change = RowChange.upsert(row, cells);
    List<RowChange.Doubt> own = doubts.isEmpty() ? null : doubts.get(change.key());
    if (own != null) {
      change.requireRow(own);
    }
    return (flags & DELETES) == 0 ? change : RowChange.delete(row).merge(change);
  }

  private static byte @Nullable [] cell(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0) {
      return length == CLEARED ? RowChange.CLEAR : null;
    }
    byte[] cell = new byte[length];
    in.get(cell);
    return cell;
  }
}
