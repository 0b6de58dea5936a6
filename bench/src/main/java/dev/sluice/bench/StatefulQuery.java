package dev.sluice.bench;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.bench.orders.Json;
import dev.sluice.sandbox.KafkaClient;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** The stateful workloads in each dialect, and what they must return, worked out in plain Java. */
enum StatefulQuery {
  TUMBLING(
      "select k, count(*) n, sum(v) total from events group by window(ts, '10 seconds'), k",
      "select k, count(*), cast(sum(v) as bigint) from table(tumble(table events, descriptor(ts), interval '10' second))"
          + " group by window_start, window_end, k") {
    @Override
    void model(List<Event> ofUser, int replyToOneIn, Digest rows) {
      ofUser.stream()
          .collect(groupingBy(event -> event.millis() / 10_000))
          .values()
          .forEach(rows::addTotals);
    }
  },
  SESSION(
      "select k, count(*) n, sum(v) total from events group by session_window(ts, '5 seconds'), k",
      "select k, count(*), cast(sum(v) as bigint) from events group by session(ts, interval '5' second), k") {
    @Override
    void model(List<Event> ofUser, int replyToOneIn, Digest rows) {
      ofUser.sort(Comparator.comparingLong(Event::millis));
      for (int from = 0, to = 1; from < ofUser.size(); to++) {
        if (to == ofUser.size() || ofUser.get(to).millis() > ofUser.get(to - 1).millis() + 5_000) {
          rows.addTotals(ofUser.subList(from, to));
          from = to;
        }
      }
    }
  },
  JOIN(
      "select e.k, e.id n, bigint(e.v + r.v) total from events e join replies r"
          + " on r.id = e.id and r.ts between e.ts and e.ts + interval 10 seconds",
      "select e.k, e.id, cast(e.v + r.v as bigint) from events "
          + StatefulQuery.ALIGNED
          + " e join replies "
          + StatefulQuery.ALIGNED
          + " r"
          + " on r.id = e.id and r.ts between e.ts and e.ts + interval '10' second") {
    @Override
    void model(List<Event> ofUser, int replyToOneIn, Digest rows) {
      ofUser.stream()
          .filter(event ->
              event.hasReply(replyToOneIn) && event.reply().millis() <= event.millis() + 10_000)
          .forEach(event ->
              rows.add(event.user(), event.id(), (long) event.value() + event.reply().value()));
    }
  };

  /** Keeps Flink's two sources level in time, as the other engines' batches do. */
  private static final String ALIGNED =
      "/*+ OPTIONS('scan.watermark.alignment.group' = 'both', 'scan.watermark.alignment.max-drift' = '30s',"
          + " 'scan.watermark.alignment.update-interval' = '200ms') */";

  final String sparkSql;
  final String flinkSql;

  StatefulQuery(String sparkSql, String flinkSql) {
    this.sparkSql = sparkSql;
    this.flinkSql = flinkSql;
  }

  abstract void model(List<Event> ofUser, int replyToOneIn, Digest rows);

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  Digest expected(int records, int replyToOneIn) {
    Digest rows = new Digest();
    LongStream.range(0, records)
        .mapToObj(Event::of)
        .collect(groupingBy(Event::user))
        .values()
        .forEach(ofUser -> model(ofUser, replyToOneIn, rows));
    return rows;
  }

  /** Throws unless the topic holds exactly these rows. */
  static void check(KafkaClient kafka, String topic, Digest expected) {
    Digest rows = new Digest();
    kafka.forEachRecord(
        topic,
        record -> {
          JsonNode row = Json.row(record.value());
          if (!row.path("k").asText().equals(Event.END)) {
            rows.add(row.path("k").asText(), row.path("n").asLong(), row.path("total").asLong());
          }
        });
    if (rows.count != expected.count || rows.sum != expected.sum) {
      throw new IllegalStateException(
          topic
              + " does not hold the "
              + expected.count
              + " rows of the model; it has "
              + rows.count);
    }
  }

  /** A count and a checksum of rows in any order. */
  static final class Digest {
    long count;
    private long sum;

    void add(String user, long first, long second) {
      count++;
      sum +=
          new SplittableRandom((user.hashCode() * 1_000_003L + first) * 1_000_003L + second)
              .nextLong();
    }

    void addTotals(List<Event> events) {
      add(events.get(0).user(), events.size(), events.stream().mapToLong(Event::value).sum());
    }
  }
}
