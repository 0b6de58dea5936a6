package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.io.Serializable;

/** A query, and the lines that it was written on. */
final class SqlText implements Serializable {
  private static final long serialVersionUID = 1L;

  static final Type<SqlText> INLINE =
      Type.of(
          "SQL",
          (node, reading) -> new SqlText(reading.text(node), reading, node.place, node.lastLine),
          Shape.TEXT);
  static final Type<SqlText> FILE =
      Types.FILE.then(
          "file",
          (file, reading) ->
              new SqlText(
                  reading.substitute(reading.textOf(file)),
                  reading,
                  Place.of(file, 1),
                  Integer.MAX_VALUE));

  final String text;
  private final Place start;
  private final int lastLine;

  private SqlText(String text, Reading reading, Place start, int lastLine) {
    if (text.trim().isEmpty()) {
      throw new IllegalArgumentException("the query is empty");
    }
    String renamed =
        reading.renamedTables.isEmpty()
            ? text
            : new TableNames(text).renamed(reading.renamedTables);
    this.text = renamed.replaceFirst(";\\s*\\z", "");
    this.start = start;
    this.lastLine = lastLine;
  }

  /** A line break written as an escape starts no new line of the job file. */
  Place place(int lineInSql) {
    return Place.of(start.file(), Math.min(lastLine, start.line() + Math.max(lineInSql, 1) - 1));
  }
}
