package dev.sluice.conf;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a job keeps its offsets, and where it starts without any. */
public final class OffsetsConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  /** The places that can hold offsets. */
  public enum Store {
    KAFKA,
    HBASE,
    FILE
  }

  /** What to do when a stored offset is no longer in the topic. */
  public enum OnDataLoss {
    FAIL,
    EARLIEST,
    LATEST
  }

  /** The family of the {@code hbase} store's table. */
  public static final String FAMILY = "f";

  static final Section SECTION = new Section("Offsets");
  private static final Setting<Store> STORE =
      SECTION
          .add(
              "store",
              Types.word(Store.class),
              "Where offsets are kept. `kafka` needs Read on the job's group; the others need no group.")
          .derived("`file` if `state.path` is set, else `kafka`");
  private static final Setting<String> TABLE =
      SECTION.add("table", Types.TEXT, "The HBase table of the `hbase` store.");
  private static final Setting<String> PATH =
      SECTION
          .add("path", Types.DIRECTORY, "The directory of the `file` store.")
          .derived("`offsets` under `state.path`");
  private static final Setting<Duration> KEEP =
      SECTION
          .add("keep", Types.DURATION, "How far back the history of commits is kept.")
          .orElse("24h");
  private static final Setting<Position> START =
      SECTION
          .add(
              "start",
              Types.TEXT.map("position", Position::parse),
              "Where a job with no stored offsets starts.")
          .orElse("earliest");
  private static final Setting<OnDataLoss> ON_DATA_LOSS =
      SECTION
          .add(
              "onDataLoss",
              Types.word(OnDataLoss.class),
              "What to do when a stored offset is gone or a topic was recreated.")
          .orElse("fail");

  private final ZoneId zone;
  private final @Nullable String statePath;

  OffsetsConf(Values values, ZoneId zone, Optional<String> statePath) {
    super(values);
    this.zone = zone;
    this.statePath = statePath.orElse(null);
  }

  /** {@code state} is the job's {@code state} section, as written. */
  void check(Checks checks, Values state) {
    if (values.isFaulty(STORE) || !state.isSound()) {
      return;
    }
    if (store() == Store.HBASE) {
      checks.require(TABLE, "the hbase store needs a table to keep offsets in");
    } else {
      checks.onlyWith("\"store\": \"hbase\"", TABLE);
    }
    if (store() != Store.FILE) {
      checks.onlyWith("\"store\": \"file\"", PATH);
    } else if (statePath == null) {
      checks.require(PATH, "the file store needs a directory, here or in \"state.path\"");
    }
    if (start().kind() == Position.Kind.BATCH) {
      checks.reject(
          START, "Invalid \"start\": a job with no stored offsets has no batch to start from.");
    }
  }

  public Store store() {
    return values.find(STORE).orElse(statePath == null ? Store.KAFKA : Store.FILE);
  }

  /** Empty unless the store is {@code hbase}. */
  public String table() {
    return values.find(TABLE).orElse("");
  }

  /** The directory of the {@code file} store. */
  public String path() {
    return values
        .find(PATH)
        .orElse(statePath == null ? "" : statePath.replaceFirst("/$", "") + "/offsets");
  }

  public Duration keep() {
    return values.get(KEEP);
  }

  public Position start() {
    return Position.parse(values.get(START).toString(), zone);
  }

  public OnDataLoss onDataLoss() {
    return values.get(ON_DATA_LOSS);
  }
}
