package dev.sluice.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record as it was read. Its arrays never change, so decoded rows may point into them. */
public interface Message {
  long offset();

  /** Epoch milliseconds, or -1 when the record has no time. */
  long timestamp();

  byte @Nullable [] key();

  /** Null for a tombstone. */
  byte @Nullable [] value();

  List<Header> headers();
}
