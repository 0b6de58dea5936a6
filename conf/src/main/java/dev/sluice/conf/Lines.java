package dev.sluice.conf;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the line of an offset in a text. */
final class Lines {
  private final Place start;
  private final int[] breaks;

  /** A text that starts at line 0, the file as a whole, has no lines of its own. */
  Lines(Place start, String text) {
    this.start = start;
    this.breaks = IntStream.range(0, text.length()).filter(i -> text.charAt(i) == '\n').toArray();
  }

  Place place(long offset) {
    int found = Arrays.binarySearch(breaks, (int) offset);
    int before = found >= 0 ? found : -found - 1;
    return start.line() == 0 ? start : Place.of(start.file(), start.line() + before);
  }
}
