package dev.sluice.state.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table while it is small. */
final class HeapTable implements Table {
  private static final int OBJECT_BYTES = 104;

  private final Map<Bytes, byte[]> entries = new HashMap<>();
  private final NavigableSet<Bytes> timers = new TreeSet<>();
  private long bytes;

  /** What an entry of a map takes on the heap. */
  static long weight(Bytes key, byte @Nullable [] value) {
    return value == null ? 0 : (long) OBJECT_BYTES + key.array().length + value.length;
  }

  @Override
  public byte @Nullable [] get(Bytes key) {
    return entries.get(key);
  }

  @Override
  public void put(Bytes key, byte @Nullable [] value) {
    byte[] old = value == null ? entries.remove(key) : entries.put(key, value);
    bytes += weight(key, value) - weight(key, old);
    if (Keys.is(Keys.TIMERS, key)) {
      if (value == null) {
        timers.remove(key);
      } else {
        timers.add(key);
      }
    }
  }

  @Override
  public void flush() {}

  @Override
  public List<Bytes> timers(Bytes limit) {
    Bytes beyond = timers.higher(limit);
    return new ArrayList<>(beyond == null ? timers : timers.headSet(beyond, true));
  }

  @Override
  public void forEach(ChangeFile.Changes reader) throws IOException {
    for (Map.Entry<Bytes, byte[]> entry : entries.entrySet()) {
      reader.put(entry.getKey(), entry.getValue());
    }
  }

  @Override
  public long heapBytes() {
    return bytes;
  }

  @Override
  public void close() {}
}
