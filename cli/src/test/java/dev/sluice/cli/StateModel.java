package dev.sluice.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Out-of-order events on several partitions, and what the pipelines of {@link StateWorkload} must
 * make of them, worked out from the whole history at once. Times are epoch milliseconds.
 */
final class StateModel {
  static final long DELAY = 3_000;
  private static final long GAP = 1_500;
  private static final long BOUND = 4_000;

  /** {@code watermark} is its partition's as the event found it. */
  record Event(
      String topic,
      int partition,
      long offset,
      int id,
      String key,
      int value,
      long time,
      long watermark) {
    boolean isBehind() {
      return time < watermark;
    }
  }

  record Account(String team, String email, int score) {}

  private static final Comparator<Event> IN_TIME =
      Comparator.comparingLong(Event::time)
          .thenComparingInt(Event::partition)
          .thenComparingLong(Event::offset);

  final Map<Integer, Account> accounts = new HashMap<>();
  private final Map<String, List<Event>> events = new HashMap<>();
  private final Map<String, Map<Integer, long[]>> endAndLatest = new HashMap<>();

  /** By pipeline: its rows, and its late records as topic, partition and offset. */
  final Map<String, Map<String, String>> rows = new TreeMap<>();

  final Map<String, Set<String>> late = new TreeMap<>();

  void add(String topic, int partition, int id, String key, int value, long time) {
    long[] mark =
        endAndLatest
            .computeIfAbsent(topic, unused -> new HashMap<>())
            .computeIfAbsent(partition, unused -> new long[2]);
    events
        .computeIfAbsent(topic, unused -> new ArrayList<>())
        .add(new Event(topic, partition, mark[0]++, id, key, value, time, mark[1] - DELAY));
    mark[1] = Math.max(mark[1], time);
  }

  void compute() {
    windows("tumbling", 10_000, 10_000)
        .forEach((window, all) -> {
          int[] sorted = values(all).sorted().toArray();
          double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
          int last = Collections.max(all, IN_TIME).value;
          put("tumbling", window, totals(all), sorted[0], median, last);
        });
    windows("sliding", 15_000, 5_000)
        .forEach((window, all) -> {
          if (all.size() > 1) {
            put("sliding", window, totals(all), values(all).max().orElseThrow());
          }
        });
    topTwo();
    sessions("sessions", watermark("orders"));
    sessions("growing", Long.MAX_VALUE);
    List<Event> settled =
        inTime("counted", "orders").stream()
            .filter(event -> event.time < watermark("orders"))
            .sorted(IN_TIME)
            .toList();
    counted("counted", settled.stream().collect(groupingBy(Event::key)), 4, 2);
    counted(
        "arrived",
        events.get("orders").stream()
            .collect(groupingBy(event -> event.key + " " + event.partition)),
        3,
        3);
    events.get("orders").stream()
        .collect(groupingBy(Event::key))
        .forEach((key, all) -> put("running", key, totals(all)));
    join("paid", false);
    join("settled", true);
    accounts();
  }

  /** The closed windows, by key and start in seconds. */
  private Map<String, List<Event>> windows(String pipeline, long size, long slide) {
    Map<String, List<Event>> windows = new HashMap<>();
    long closed = watermark("orders");
    for (Event event : events.get("orders")) {
      for (long start = event.time - event.time % slide;
          start + size > event.time;
          start -= slide) {
        if (start + size <= event.watermark) {
          late(pipeline, event);
        } else if (start + size <= closed) {
          windows
              .computeIfAbsent(event.key + " " + start / 1000, unused -> new ArrayList<>())
              .add(event);
        }
      }
    }
    return windows;
  }

  private void topTwo() {
    Map<String, List<Event>> windows = windows("top", 20_000, 20_000);
    windows.keySet().stream()
        .sorted(
            Comparator.<String>comparingInt(window -> -windows.get(window).size())
                .thenComparing(window -> window))
        .collect(groupingBy(window -> window.split(" ")[1]))
        .forEach((start, ranked) -> {
          for (int rank = 0; rank < Math.min(2, ranked.size()); rank++) {
            put("top", start + " " + (rank + 1), windows.get(ranked.get(rank)).get(0).key);
          }
        });
  }

  private void sessions(String pipeline, long watermark) {
    for (List<Event> all :
        inTime(pipeline, "orders").stream()
            .sorted(IN_TIME)
            .collect(groupingBy(Event::key))
            .values()) {
      for (int from = 0, to = 1; from < all.size(); to++) {
        long end = all.get(to - 1).time + GAP;
        if (to == all.size() || all.get(to).time > end) {
          if (end < watermark) {
            put(
                pipeline,
                all.get(0).key + " " + all.get(from).time + " " + end,
                totals(all.subList(from, to)));
          }
          from = to;
        }
      }
    }
  }

  private void counted(String pipeline, Map<String, List<Event>> byKey, int size, int slide) {
    byKey.forEach((key, all) -> {
      for (int start = 0; start + size <= all.size(); start += slide) {
        put(pipeline, key + " " + start, totals(all.subList(start, start + size)));
      }
    });
  }

  private void join(String pipeline, boolean keepsLeft) {
    Map<Integer, List<Event>> payments =
        inTime(pipeline, "payments").stream().collect(groupingBy(Event::value));
    long closed = Math.min(watermark("orders"), watermark("payments"));
    for (Event order : inTime(pipeline, "orders")) {
      List<Event> matches =
          payments.getOrDefault(order.id, List.of()).stream()
              .filter(payment -> payment.time >= order.time && payment.time <= order.time + BOUND)
              .filter(payment -> !payment.key.equals(order.key))
              .toList();
      matches.forEach(
          payment -> put(pipeline, order.id + " " + payment.id, order.value, payment.key));
      if (keepsLeft && matches.isEmpty() && order.time + BOUND < closed) {
        put(pipeline, String.valueOf(order.id), order.value);
      }
    }
  }

  private void accounts() {
    accounts.values().stream()
        .filter(account -> account.score > 10)
        .collect(groupingBy(Account::team))
        .forEach((team, all) -> {
          var scores = all.stream().mapToInt(Account::score).summaryStatistics();
          long distinct = all.stream().map(Account::score).distinct().count();
          put(
              "teams",
              team,
              all.size(),
              scores.getSum(),
              distinct,
              scores.getMin(),
              scores.getMax());
        });
    accounts.forEach((id, account) -> put("emails", account.email, id, account.score));
  }

  private List<Event> inTime(String pipeline, String topic) {
    events.get(topic).stream().filter(Event::isBehind).forEach(event -> late(pipeline, event));
    return events.get(topic).stream().filter(event -> !event.isBehind()).toList();
  }

  private long watermark(String topic) {
    return endAndLatest.get(topic).values().stream().mapToLong(mark -> mark[1]).min().orElseThrow()
        - DELAY;
  }

  private static IntStream values(List<Event> all) {
    return all.stream().mapToInt(Event::value);
  }

  private static String totals(List<Event> all) {
    return all.size() + " " + values(all).sum() + " " + values(all).distinct().count();
  }

  private void put(String pipeline, String key, Object... values) {
    rows.computeIfAbsent(pipeline, unused -> new TreeMap<>())
        .put(key, Stream.of(values).map(String::valueOf).collect(joining(" ")));
  }

  private void late(String pipeline, Event event) {
    late.computeIfAbsent(pipeline, unused -> new TreeSet<>())
        .add(event.topic + " " + event.partition + " " + event.offset);
  }
}
