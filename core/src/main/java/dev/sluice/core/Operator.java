package dev.sluice.core;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** A step of the plan that Sluice runs in place of a part of Spark's. Lives on the driver. */
public interface Operator {
  /** The layout of the rows that {@link #run} gives. */
  StructType schema();

  /** What it reads, once for each time that it does. */
  List<Operator> inputs();

  /**
   * This attempt's rows, given those of {@link #inputs} in the same order. A row is valid only
   * until the next one is asked for.
   */
  JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> inputs);
}
