package dev.sluice.sinks;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecords;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;

/** One task's way into a destination. */
public interface RowWriter extends AutoCloseable {
  /**
   * Takes a row, which is valid only during the call.
   *
   * @throws dev.sluice.core.BadRecordException if the row cannot be written
   */
  void write(InternalRow row);

  /** Returns once every row is durable, with the number of rows or records that were written. */
  long finish();

  /** Gives up whatever is unfinished. */
  @Override
  void close();

  /** Sent to executors: holds settings only, never a connection. */
  interface Factory extends Serializable {
    RowWriter open(Attempt attempt, BadRecords bad);
  }
}
