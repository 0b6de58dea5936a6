package dev.sluice.sinks;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Counter;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Tasks;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** A sink whose tasks each write their own rows. */
public final class TaskSink implements Sink, Serializable {
  private static final long serialVersionUID = 1L;

  private final RowWriter.Factory writers;
  private final HiddenColumns hidden;
  private final BadRecords.Policy onError;

  public TaskSink(RowWriter.Factory writers, HiddenColumns hidden, BadRecords.Policy onError) {
    this.writers = writers;
    this.hidden = hidden;
    this.onError = onError;
  }

  @Override
  public void write(JavaRDD<InternalRow> rows, Attempt attempt) {
    Tasks.run(rows, partition -> writeAll(partition, attempt));
  }

  private void writeAll(Iterator<InternalRow> rows, Attempt attempt) {
    BadRecords bad = onError.open(attempt);
    try (RowWriter writer = writers.open(attempt, bad)) {
      while (rows.hasNext()) {
        InternalRow row = rows.next();
        try {
          writer.write(row);
        } catch (BadRecordException e) {
          bad.reject(hidden.origin(row), hidden.offset(row), null, e.reason());
        }
      }
      attempt.counters().add(Counter.WRITTEN, writer.finish());
      bad.flush();
    }
  }
}
