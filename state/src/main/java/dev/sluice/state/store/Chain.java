package dev.sluice.state.store;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The files that make up one bucket at one version, oldest first. Stored as JSON. */
public final class Chain implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Names the content, which compaction leaves as it is. Empty before the first change. */
  public String content = "";

  /** The time of the earliest timer. */
  public long due = Timers.NEVER;

  public List<Link> files = new ArrayList<>();

  /** One file. */
  public static final class Link implements Serializable {
    private static final long serialVersionUID = 1L;

    public String name = "";

    /** Before compression. */
    public long bytes;

    /** How often its changes have been joined with those of other files. */
    public int level;

    Link() {}

    Link(String name, long bytes, int level) {
      this.name = name;
      this.bytes = bytes;
      this.level = level;
    }
  }
}
