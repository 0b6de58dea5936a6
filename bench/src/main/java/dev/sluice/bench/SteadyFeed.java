package dev.sluice.bench;

import static java.util.stream.Collectors.groupingBy;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.Query;
import dev.sluice.bench.orders.TableModel;
import java.time.Duration;
import java.util.stream.LongStream;

/**
 * Sends changes to orders, and as many events, at a steady rate; and knows what must come of them.
 */
final class SteadyFeed implements Runnable {
  private static final int PARTITIONS = 2;
  private static final int EVENTS_A_SECOND = 10_000;

  private final Run run;
  private final EventTopics events;
  private final int rate;
  private final int records;

  SteadyFeed(Run run, int rate, int seconds) {
    this.run = run;
    this.rate = rate;
    this.records = rate * seconds;
    this.events =
        new EventTopics(run.servers().kafka(), run.topic() + "-events", PARTITIONS, 1).create();
    events.kafka().createTopic(run.topic(), PARTITIONS);
    events.kafka().createTopic(run.name() + "_windows", 1);
  }

  @Override
  public void run() {
    Pace pace = new Pace(rate, Duration.ofMillis(100));
    History.LIFECYCLE.replay(
        records,
        change -> {
          long sent = pace.next();
          run.servers().send(run.topic(), change, AvroOrders.encode(change));
          events.send(events.topic(), (int) (sent % PARTITIONS), Event.of(id(sent)), id(sent));
        });
    events.end(id(records));
  }

  /** Events are passed over so that their time keeps step with the clock, and windows close. */
  private long id(long index) {
    return index * EVENTS_A_SECOND / rate;
  }

  boolean isCommitted() {
    var committed = events.kafka().committed(run.name()).entrySet();
    return committed.containsAll(events.kafka().endOffsets(run.topic()).entrySet())
        && committed.containsAll(events.kafka().endOffsets(events.topic()).entrySet());
  }

  /** Throws unless the table and the windows equal their models. */
  String check() {
    TableModel table = new TableModel(History.LIFECYCLE, records, Query.LOOKUP);
    table.check(run.servers().hbase(), run.name());
    StatefulQuery.Digest windows = new StatefulQuery.Digest();
    LongStream.range(0, records)
        .mapToObj(index -> Event.of(id(index)))
        .collect(groupingBy(Event::user))
        .values()
        .forEach(ofUser -> StatefulQuery.TUMBLING.model(ofUser, 1, windows));
    StatefulQuery.check(events.kafka(), run.name() + "_windows", windows);
    return "%,d records gave the %,d HBase rows and %,d windows of the model"
        .formatted(2L * records, table.rows(), windows.count);
  }
}
