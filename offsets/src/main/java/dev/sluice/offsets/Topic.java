package dev.sluice.offsets;

import java.util.Objects;

/** One life of a topic on one cluster. Offsets mean nothing outside it. */
public final class Topic {
  private final String cluster;
  private final String name;
  private final String id;

  /** {@code id} is empty where the broker or the client is too old to tell it. */
  public Topic(String cluster, String name, String id) {
    this.cluster = cluster;
    this.name = name;
    this.id = id;
  }

  public String cluster() {
    return cluster;
  }

  public String name() {
    return name;
  }

  public String id() {
    return id;
  }

  public Partition partition(int number) {
    return new Partition(this, number);
  }

  /** The same name on the same cluster, though perhaps deleted and created again. */
  boolean isAt(Topic other) {
    return cluster.equals(other.cluster) && name.equals(other.name);
  }

  /** Whether nothing that is known tells the two apart. */
  boolean mayBe(Topic other) {
    return isAt(other) && (id.isEmpty() || other.id.isEmpty() || id.equals(other.id));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Topic && isAt((Topic) other) && id.equals(((Topic) other).id);
  }

  @Override
  public int hashCode() {
    return Objects.hash(cluster, name, id);
  }

  @Override
  public String toString() {
    return name;
  }
}
