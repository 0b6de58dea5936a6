package dev.sluice.state;

import dev.sluice.core.BadRecords;
import dev.sluice.core.Operator;
import dev.sluice.core.RowShape;
import java.io.Serializable;
import java.util.Optional;

/** The rows that a stateful operator reads from one side. Sent to executors. */
public final class KeyedInput implements Serializable {
  private static final long serialVersionUID = 1L;

  final RowShape shape;
  final BadRecords.Policy onError;
  final BadRecords.Policy late;
  final transient Operator rows;
  final transient Optional<EventTime> time;

  /** Whether the rows' time is the one that their partitions' watermarks follow. */
  final boolean watermarked;

  public KeyedInput(
      Operator rows,
      RowShape shape,
      Optional<EventTime> time,
      BadRecords.Policy onError,
      BadRecords.Policy late) {
    this.rows = rows;
    this.shape = shape;
    this.time = time;
    this.onError = onError;
    this.late = late;
    this.watermarked = time.isPresent() && !time.get().sources.isEmpty();
  }

  public RowShape shape() {
    return shape;
  }
}
