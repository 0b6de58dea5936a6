package dev.sluice.conf;

/** One cell that a sink's {@code join} copies. */
public final class JoinKey extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = new Section("Join key");
  private static final Setting<String> LKEY =
      SECTION.add("lkey", Types.COLUMN, "The cell to read, as `family:qualifier`.").required();
  private static final Setting<String> RKEY =
      SECTION.add("rkey", Types.COLUMN, "The column that it becomes.").derived("`lkey`");

  JoinKey(Values values) {
    super(values);
  }

  public String lkey() {
    return values.get(LKEY);
  }

  public String rkey() {
    return values.find(RKEY).orElse(lkey());
  }
}
