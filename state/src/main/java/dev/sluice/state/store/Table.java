package dev.sluice.state.store;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys and values of one bucket, on an executor. Nothing in it has to outlast the process. */
interface Table extends AutoCloseable {
  byte @Nullable [] get(Bytes key);

  /** A null value deletes. Reads need not see the change before {@link #flush}. */
  void put(Bytes key, byte @Nullable [] value);

  void flush();

  /** The keys of timer blocks, in order, up to and including the first beyond {@code limit}. */
  List<Bytes> timers(Bytes limit);

  void forEach(ChangeFile.Changes reader) throws IOException;

  long heapBytes();

  @Override
  void close();
}
