package dev.sluice.conf;

import java.io.Serializable;
import java.util.Objects;

/** A line of a file that the user wrote. */
public final class Place implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final int line;

  private Place(String file, int line) {
    this.file = file;
    this.line = line;
  }

  public static Place of(String file, int line) {
    return new Place(file, line);
  }

  public String file() {
    return file;
  }

  /** Counted from 1; 0 stands for the file as a whole. */
  public int line() {
    return line;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Place
        && file.equals(((Place) other).file)
        && line == ((Place) other).line;
  }

  @Override
  public int hashCode() {
    return Objects.hash(file, line);
  }

  @Override
  public String toString() {
    String shown = Secrets.hideUserInfo(file);
    return line == 0 ? shown : shown + ":" + line;
  }
}
