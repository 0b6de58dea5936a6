package dev.sluice.conf;

/** A {@code Console} sink. */
public final class ConsoleSinkConf extends SinkConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = Section.ofType("Console");
  private static final Setting<String> DEST =
      SECTION.add("dest", Types.TEXT, "A label for the rows.").orElse("console");
  private static final Setting<Long> ROWS =
      SECTION.add("rows", Types.COUNT, "The most rows printed for each batch.").orElse("20");

  ConsoleSinkConf(Values values, OnError jobOnError) {
    super(values, values.get(DEST), jobOnError);
  }

  public int rows() {
    return (int) Math.min(values.get(ROWS), Integer.MAX_VALUE);
  }
}
