package dev.sluice.conf;

/** The sink that writes nothing: offsets are always committed, so it only names the job. */
final class KafkaCommit {
  static final Section SECTION = Section.ofType("KafkaCommit");
  static final Setting<String> DEST =
      SECTION.add("dest", Types.JOB_NAME, "The job's name, if it has no `name`.");

  static {
    SECTION.add("rowkey", Types.COLUMN, "Accepted from older job files; it has no effect.");
    Setting<Values> join =
        SECTION.add(
            "join",
            Types.section(SinkJoinConf.SECTION),
            "Accepted from older job files, as `null` only.");
    SECTION.checkedBy(checks -> checks.onlyWith("HBaseWrite and KafkaWrite", join));
  }

  private KafkaCommit() {}
}
