package dev.sluice.joins.hive;

import java.time.Duration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** A query over Hive tables alone, whose result is kept by key. Lives on the driver. */
public interface HiveRead {
  /** As in "the Hive table shop.stores". */
  String describe();

  /** How long its result is reused. */
  Duration refresh();

  StructType key();

  StructType values();

  /** Whether keys differ from row to row, so that the rows can be spread by them. */
  boolean hasVaryingKey();

  /** The key's columns and then the values, as the tables are now. */
  JavaRDD<InternalRow> rows();

  /** Whether a writer is at work on a table, which may then lack rows. */
  boolean isBeingWritten();
}
