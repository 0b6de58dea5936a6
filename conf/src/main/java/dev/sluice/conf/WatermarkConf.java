package dev.sluice.conf;

import java.time.Duration;
import java.util.Optional;

/** A source's event time, and how far out of order its records may be. */
public final class WatermarkConf extends SectionConf {
  private static final long serialVersionUID = 1L;
  private static final String DROP = "drop";

  static final Section SECTION = new Section("Watermark");
  private static final Setting<String> COLUMN =
      SECTION
          .add(
              "column",
              Types.COLUMN,
              "The timestamp column that windows and stream joins go by. It may be a `computed` one, `topic.timestamp` or `processing_time`.")
          .required();
  private static final Setting<Duration> DELAY =
      SECTION
          .add(
              "delay",
              Types.DURATION,
              "How far a record may lie behind the latest of its partition without being late.")
          .orElse("0s");
  private static final Setting<Duration> IDLE_AFTER =
      SECTION
          .add(
              "idleAfter",
              Types.POSITIVE_DURATION,
              "How long a silent partition with no lag holds windows open.")
          .orElse("1m");
  private static final Setting<String> LATE_TO =
      SECTION
          .add(
              "lateTo",
              Types.TEXT.then("topic, directory or `drop`", OnError::destination),
              "Where late records go: a directory if it has a URI scheme or a slash, else a topic.")
          .derived("`late/<name>` under `state.path`");

  WatermarkConf(Values values) {
    super(values);
  }

  public String column() {
    return values.get(COLUMN);
  }

  public Duration delay() {
    return values.get(DELAY);
  }

  public Duration idleAfter() {
    return values.get(IDLE_AFTER);
  }

  /** Where late records are kept, in the way of dead letters; empty if they are dropped. */
  public Optional<OnError> lateTo(String defaultDirectory) {
    return Optional.of(values.find(LATE_TO).orElse(defaultDirectory))
        .filter(place -> !place.equalsIgnoreCase(DROP))
        .map(OnError::keepingIn);
  }
}
