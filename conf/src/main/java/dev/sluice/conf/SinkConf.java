package dev.sluice.conf;

import java.util.Optional;

/** A destination of a pipeline's rows. */
public abstract class SinkConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Setting<Values> JOIN =
      new Setting<>(
          "join",
          Types.section(SinkJoinConf.SECTION),
          "Adds cells of another HBase table's row to each row written.");

  private final String dest;
  private final OnError onError;

  SinkConf(Values values, String dest, OnError jobOnError) {
    super(values);
    this.dest = dest;
    this.onError = values.find(OnError.OVERRIDE).orElse(jobOnError);
  }

  public String dest() {
    return dest;
  }

  public OnError onError() {
    return onError;
  }

  public Optional<SinkJoinConf> join() {
    return values.find(JOIN).map(SinkJoinConf::new);
  }
}
