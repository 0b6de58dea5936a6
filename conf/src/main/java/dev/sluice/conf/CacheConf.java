package dev.sluice.conf;

import java.time.Duration;

/** How much of a looked-up table each executor remembers. */
public final class CacheConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = new Section("Cache");
  private static final Setting<Long> ROWS =
      SECTION.add("rows", Types.COUNT, "The most rows that each executor keeps.").orElse("100000");
  private static final Setting<Duration> TTL =
      SECTION
          .add(
              "ttl", Types.POSITIVE_DURATION, "How long a row is kept, and so how stale it may be.")
          .orElse("1m");

  CacheConf(Values values) {
    super(values);
  }

  public long rows() {
    return values.get(ROWS);
  }

  public Duration ttl() {
    return values.get(TTL);
  }
}
