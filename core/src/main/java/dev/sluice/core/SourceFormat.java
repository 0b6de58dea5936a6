package dev.sluice.core;

import java.io.Serializable;
import org.apache.spark.sql.types.StructType;

/** How one source's messages become rows. Sent to executors: holds settings only. */
public interface SourceFormat extends Serializable {
  /** The columns that messages carry, all nullable, without the {@code topic.*} ones. */
  StructType schema();

  /**
   * A decoder that writes column {@code columns[i]} of the schema to place {@code i} of each row,
   * and skips the others. The columns ascend, and may be none.
   */
  MessageDecoder decoder(int[] columns);

  /**
   * Whether several tasks share one partition's messages, so that only offsets give their order.
   */
  default boolean splitsPartitions() {
    return false;
  }
}
