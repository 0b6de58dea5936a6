package dev.sluice.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One header of a message. Names may repeat. */
public final class Header implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final byte @Nullable [] value;

  public Header(String name, byte @Nullable [] value) {
    this.name = name;
    this.value = value;
  }

  public String name() {
    return name;
  }

  public byte @Nullable [] value() {
    return value;
  }
}
