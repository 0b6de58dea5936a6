package dev.sluice.formats.avro;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Where a value goes: the places in the row, from {@code from} up to {@code to}, that it fills. */
final class Target {
  final String path;
  final int from;
  final int to;
  private final int[] wanted;
  private final int firstColumn;

  private Target(String path, int[] wanted, int firstColumn, int width) {
    this.path = path;
    this.wanted = wanted;
    this.firstColumn = firstColumn;
    from = wantedBefore(wanted, firstColumn);
    to = wantedBefore(wanted, firstColumn + width);
  }

  /** The ascending {@code wanted} columns of a whole message. */
  static Target of(Shape message, int[] wanted) {
    return new Target(message.rootPath(), wanted, 0, message.width);
  }

  /** Every place of a row of its own, such as a struct. */
  static Target whole(String path, int width) {
    return new Target(path, IntStream.range(0, width).toArray(), 0, width);
  }

  static Target at(String path, int place) {
    return new Target(path, IntStream.rangeClosed(0, place).toArray(), place, 1);
  }

  static Target nowhere(String path) {
    return whole(path, 0);
  }

  Target member(Shape group, int member) {
    return new Target(
        AvroSchemas.child(path, group.names.get(member)),
        wanted,
        firstColumn + group.offsetOf(member),
        group.members.get(member).width);
  }

  boolean isEmpty() {
    return from == to;
  }

  private static int wantedBefore(int[] wanted, int column) {
    int found = Arrays.binarySearch(wanted, column);
    return found >= 0 ? found : -found - 1;
  }
}
