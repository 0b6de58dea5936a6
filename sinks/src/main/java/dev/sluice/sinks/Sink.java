package dev.sluice.sinks;

import dev.sluice.core.Attempt;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** One destination of a pipeline's rows. Lives on the driver. */
public interface Sink {
  /** Returns only when every row is durable, or has been dealt with as a bad record. */
  void write(JavaRDD<InternalRow> rows, Attempt attempt);
}
