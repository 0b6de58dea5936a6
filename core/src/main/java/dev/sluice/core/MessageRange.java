package dev.sluice.core;

import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages of one partition that a batch covers. Sent to executors, and one task's input. */
public interface MessageRange extends Serializable {
  int partition();

  /** The offset after the range's last. */
  long until();

  /** How many offsets it spans. */
  long size();

  /** For a message that was read from a file, its file and line. */
  default Optional<String> placeInFile(long offset) {
    return Optional.empty();
  }

  /** Reads the range in offset order. */
  Reader open();

  /** Reads one message of the range again, for a dead letter. */
  Message fetch(long offset);

  /** One pass over a range. */
  interface Reader extends AutoCloseable {
    /** The next message, or null at the end of the range. */
    @Nullable Message next();

    @Override
    void close();
  }
}
