package dev.sluice.conf;

import java.io.Serializable;

/** A declared column. */
public final class ColumnConf implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final String type;

  public ColumnConf(String name, String type) {
    this.name = name;
    this.type = type;
  }

  /** Without backticks. */
  public String name() {
    return name;
  }

  /** A Spark SQL type, not yet parsed. */
  public String type() {
    return type;
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
