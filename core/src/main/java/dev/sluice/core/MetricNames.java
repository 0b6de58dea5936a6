package dev.sluice.core;

/** Users' names within those of metrics. */
public final class MetricNames {
  private MetricNames() {}

  /** A name as one step of a metric's path, in characters that every sink of Spark's can carry. */
  public static String part(String name) {
    return name.replaceAll("[^A-Za-z0-9_-]", "_");
  }
}
