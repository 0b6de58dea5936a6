package dev.sluice.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Rows printed in aligned columns under a heading. */
final class TextTable {
  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;

  TextTable(String... headings) {
    widths = new int[headings.length];
    add((Object[]) headings);
  }

  void add(Object... cells) {
    String[] row = Arrays.stream(cells).map(String::valueOf).toArray(String[]::new);
    for (int i = 0; i < row.length; i++) {
      widths[i] = Math.max(widths[i], row[i].length());
    }
    rows.add(row);
  }

  void print(PrintStream out) {
    for (String[] row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.length; i++) {
        line.append(StringUtils.rightPad(row[i], widths[i] + 2));
      }
      out.println(line.toString().trim());
    }
  }
}
