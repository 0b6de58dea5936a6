package dev.sluice.bench;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One job with every kind of state, which each Spark in turn runs a part of. Its windows and its
 * join must equal the model, and its table that of a job that the last Spark ran alone.
 */
final class CarriedState {
  private static final int RECORDS_EACH = 8_000;
  private static final int REPLY_TO_ONE_IN = 4;

  private final EventTopics topics;
  private final Run carried;
  private int sent;

  CarriedState(Servers servers) throws IOException {
    this.topics = new EventTopics(servers.kafka(), "carried", 2, REPLY_TO_ONE_IN).create();
    servers.kafka().createTopic("carried-changes", 2);
    this.carried = newRun("carried", servers);
  }

  private static Run newRun(String label, Servers servers) throws IOException {
    Run run = Run.create(label, servers, "carried");
    Arrays.stream(StatefulQuery.values())
        .forEach(query -> servers.kafka().createTopic(run.name() + "_" + query.label(), 1));
    return run;
  }

  /** {@code submit} makes a process of Sluice's arguments. */
  void runNextPart(Function<List<String>, Launch> submit) throws IOException, InterruptedException {
    topics.send(sent, sent + RECORDS_EACH);
    for (int id = sent; id < sent + RECORDS_EACH; id += 20) {
      Event event = Event.of(id);
      String row =
          "{\"id\": %d, \"k\": \"%s\", \"v\": %d}"
              .formatted(id % 3000, event.user(), event.value());
      String change =
          event.value() < 20 ? "{\"op\": \"d\", \"before\": %s}" : "{\"op\": \"u\", \"after\": %s}";
      topics.kafka().send("carried-changes", String.valueOf(id % 3000), change.formatted(row));
    }
    sent += RECORDS_EACH;
    run(carried, submit);
  }

  void finishAndCheck(Function<List<String>, Launch> submit)
      throws IOException, InterruptedException {
    topics.end(sent);
    run(carried, submit);
    for (StatefulQuery query : StatefulQuery.values()) {
      StatefulQuery.check(
          topics.kafka(),
          carried.name() + "_" + query.label(),
          query.expected(sent, REPLY_TO_ONE_IN));
    }
    Run alone = newRun("alone", carried.servers());
    run(alone, submit);
    var rows = carried.servers().hbase().textRows(carried.name());
    if (rows.isEmpty() || !rows.equals(carried.servers().hbase().textRows(alone.name()))) {
      throw new IllegalStateException(
          "The tables " + carried.name() + " and " + alone.name() + " differ, or are empty");
    }
  }

  private static void run(Run run, Function<List<String>, Launch> submit)
      throws IOException, InterruptedException {
    Map<String, Object> values =
        new HashMap<>(Map.of("STATE", run.directory().resolve("state").toUri()));
    Arrays.stream(StatefulQuery.values())
        .forEach(query -> values.put(query.name(), query.sparkSql));
    run.execute(submit.apply(run.sluiceArguments("carried", values)));
  }
}
