package dev.sluice.offsets;

/** What a topic held at one moment. */
public final class Extent {
  private final Topic topic;
  private final Offsets begin;
  private final Offsets end;

  Extent(Topic topic, Offsets begin, Offsets end) {
    this.topic = topic;
    this.begin = begin;
    this.end = end;
  }

  public Topic topic() {
    return topic;
  }

  public Offsets begin() {
    return begin;
  }

  /** With {@code read_committed}, this stops short of any open transaction. */
  public Offsets end() {
    return end;
  }
}
