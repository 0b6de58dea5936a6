package dev.sluice.conf;

import java.time.Duration;
import java.util.OptionalLong;

/** How batches are cut and retried. */
public final class BatchConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = new Section("Batch");
  private static final Setting<Duration> INTERVAL =
      SECTION
          .add("interval", Types.POSITIVE_DURATION, "How often to look for new records.")
          .orElse("1s");
  private static final Setting<Long> MAX_RECORDS =
      SECTION
          .add("maxRecords", Types.COUNT, "The most records in one batch.")
          .derived("sized from cores, memory and record size");
  private static final Setting<Duration> RETRY_FOR =
      SECTION
          .add(
              "retryFor",
              Types.DURATION,
              "How long a batch is retried through an outage before the job stops.")
          .orElse("5m");

  BatchConf(Values values) {
    super(values);
  }

  public Duration interval() {
    return values.get(INTERVAL);
  }

  public OptionalLong maxRecords() {
    return values.find(MAX_RECORDS).map(OptionalLong::of).orElse(OptionalLong.empty());
  }

  public Duration retryFor() {
    return values.get(RETRY_FOR);
  }
}
