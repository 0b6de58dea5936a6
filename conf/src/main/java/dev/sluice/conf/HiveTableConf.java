package dev.sluice.conf;

import java.time.Duration;

/** How a Hive table is kept. A table needs no declaration to be joined. */
public final class HiveTableConf extends SectionConf {
  private static final long serialVersionUID = 1L;
  private static final String TEN_MINUTES = "10m";

  /** For a table that the job does not declare. */
  public static final Duration DEFAULT_REFRESH = Durations.parse(TEN_MINUTES);

  static final Section SECTION = Section.ofType("Hive table", "hive");
  static final Setting<String> NAME =
      SECTION
          .add("name", Types.TEXT, "The table's name in the metastore, as `db.table`.")
          .required();
  private static final Setting<Duration> REFRESH =
      SECTION
          .add("refresh", Types.DURATION, "How long what was read from the table is reused.")
          .orElse(TEN_MINUTES);

  HiveTableConf(Values values) {
    super(values);
  }

  /** As written: the database may be left out, and the letter case is the user's. */
  public String name() {
    return values.get(NAME);
  }

  public Duration refresh() {
    return values.get(REFRESH);
  }
}
