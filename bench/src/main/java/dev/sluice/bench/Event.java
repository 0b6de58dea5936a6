package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.SplittableRandom;

/**
 * One record of the stateful workloads, made from its number alone. Events come 10,000 a second, up
 * to two seconds out of order, from 10,000 users at a time, who come and go.
 */
record Event(long id, String user, int value, long millis) {
  static final String COLUMNS = "id bigint, k string, v int, millis bigint";

  /** The user of the records at the end of each partition, which only move the watermark. */
  static final String END = "end";

  private static final long START = 1_700_000_000_000L;
  private static final int USERS = 10_000;

  static Event of(long id) {
    SplittableRandom random = new SplittableRandom(id);
    long user = id / 50 + random.nextInt(USERS);
    return new Event(
        id, "user-" + user, random.nextInt(100), START + id / 10 - random.nextInt(2_000));
  }

  static Event end(long records) {
    return new Event(-1, END, 0, START + records / 10 + Duration.ofHours(1).toMillis());
  }

  /** One event in so many gets a reply, up to twelve seconds later. */
  boolean hasReply(int oneIn) {
    return id % oneIn == 0;
  }

  /**
   * Replies are no more out of order than events; one in ten claims a time beyond the join's bound.
   */
  Event reply() {
    return new Event(id, user, value / 2, millis + (value % 10 == 0 ? 10_500 : 8_000));
  }

  byte[] json() {
    return ("{\"id\":"
            + id
            + ",\"k\":\""
            + user
            + "\",\"v\":"
            + value
            + ",\"millis\":"
            + millis
            + "}")
        .getBytes(UTF_8);
  }
}
