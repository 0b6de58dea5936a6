package dev.sluice.joins;

import java.io.Serializable;
import org.apache.spark.sql.types.StructType;

/** One side of a stream join. Sent to executors. */
public final class JoinSide implements Serializable {
  private static final long serialVersionUID = 1L;

  final StructType input;
  final boolean keepsUnmatched;

  /** How far after a row of this side its matches may lie, at least and at most. */
  final long earliest;

  final long latest;

  private JoinSide(StructType input, boolean keepsUnmatched, long earliest, long latest) {
    this.input = input;
    this.keepsUnmatched = keepsUnmatched;
    this.earliest = earliest;
    this.latest = latest;
  }

  public static JoinSide inner(StructType input, long earliest, long latest) {
    return new JoinSide(input, false, earliest, latest);
  }

  /** Its rows come out even with no match. */
  public static JoinSide outer(StructType input, long earliest, long latest) {
    return new JoinSide(input, true, earliest, latest);
  }

  /** How far behind the join's watermark this side's time in a result may be. */
  long lag() {
    return Math.max(0, latest);
  }
}
