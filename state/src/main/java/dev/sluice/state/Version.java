package dev.sluice.state;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A job's whole state after one batch: the JSON file that a commit names. */
final class Version {
  static final int FORMAT = 2;

  public int format = FORMAT;

  /** When its batch was cut, in epoch milliseconds. */
  public long time;

  public int buckets;

  /** By source, and then by partition. */
  public Map<String, Map<Integer, Mark>> marks = new TreeMap<>();

  public List<OperatorState> operators = new ArrayList<>();

  /** The earlier versions that are kept for a reset, with their times, oldest first. */
  public Map<String, Long> kept = new LinkedHashMap<>();

  Stream<String> files() {
    return operators.stream()
        .flatMap(operator -> operator.buckets.stream())
        .flatMap(chain -> chain.files.stream())
        .map(link -> link.name);
  }

  /** How far one partition has come. */
  static final class Mark {
    /** The latest event time so far. */
    public long latest = Watermarks.NONE;

    /** When the partition last had rows or lag, in epoch milliseconds. */
    public long heard;

    Mark() {}

    Mark(long latest, long heard) {
      this.latest = latest;
      this.heard = heard;
    }
  }
}
