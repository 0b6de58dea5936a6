package dev.sluice.conf;

import java.io.Serializable;

/** A part of a job that knows where it was written. */
public abstract class SectionConf implements Serializable {
  private static final long serialVersionUID = 1L;

  final Values values;

  SectionConf(Values values) {
    this.values = values;
  }

  public Place place() {
    return values.place();
  }

  /** The line of {@code key}, or the section's own if the key is not set. */
  public Place place(String key) {
    return values.place(key);
  }
}
