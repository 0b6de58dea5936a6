package dev.sluice.state;

import java.io.Serializable;
import org.apache.spark.util.CollectionAccumulator;

/** Follows one partition's event time through its range, record by record. For one task. */
public final class PartitionTime {
  private final Start start;
  private final int partition;
  private long latest;
  private boolean hadRows;

  private PartitionTime(Start start, int partition) {
    this.start = start;
    this.partition = partition;
    this.latest = start.latest[partition];
  }

  /** Takes in a record's time, and returns the partition's watermark as the record found it. */
  public long pass(long time) {
    long watermark = latest - start.delay;
    latest = Math.max(latest, time);
    hadRows = true;
    return watermark;
  }

  /** Tells the driver how far the partition has come. One that gave no row counts as silent. */
  public void report() {
    if (hadRows) {
      start.reports.add(new Report(start.source, partition, latest));
    }
  }

  /** Where a source's partitions stand before a batch. Sent to executors. */
  public static final class Start implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String source;
    private final long delay;
    private final long[] latest;
    private final CollectionAccumulator<Report> reports;

    Start(String source, long delay, long[] latest, CollectionAccumulator<Report> reports) {
      this.source = source;
      this.delay = delay;
      this.latest = latest;
      this.reports = reports;
    }

    public PartitionTime open(int partition) {
      return new PartitionTime(this, partition);
    }
  }

  static final class Report implements Serializable {
    private static final long serialVersionUID = 1L;

    final String source;
    final int partition;
    final long latest;

    Report(String source, int partition, long latest) {
      this.source = source;
      this.partition = partition;
      this.latest = latest;
    }
  }
}
