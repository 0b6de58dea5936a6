package dev.sluice.conf;

import java.util.List;
import java.util.stream.Collectors;

/** A sink's {@code join}: cells to copy from the row of another table at the sink's row key. */
public final class SinkJoinConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = new Section("Join").checkedBy(SinkJoinConf::check);
  private static final Setting<String> SOURCE =
      SECTION
          .add("source", Types.TEXT, "The table to read: a declared one, else its name in HBase.")
          .required();
  private static final Setting<List<Values>> KEYS =
      SECTION
          .add(
              "joinKeys",
              Types.sections(JoinKey.SECTION),
              "The cells to copy. They are not join conditions.")
          .required();

  static {
    SECTION
        .add("type", Types.word(Words.only("HBaseJoin")), "The kind of join.")
        .orElse("HBaseJoin");
  }

  SinkJoinConf(Values values) {
    super(values);
  }

  private static void check(Checks checks) {
    checks
        .values
        .find(KEYS)
        .ifPresent(keys -> {
          if (keys.isEmpty()) {
            checks.reject(KEYS, "Invalid \"joinKeys\": it names no cell.");
          } else if (!keys.stream().allMatch(Values::isSound)) {
            checks.values.markFaulty(KEYS);
          }
        });
  }

  public String source() {
    return values.get(SOURCE);
  }

  public List<JoinKey> keys() {
    return values.get(KEYS).stream().map(JoinKey::new).collect(Collectors.toList());
  }
}
