package dev.sluice.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One job with every kind of state, run in parts. Its windows and its join must equal the model,
 * and its table that of a job that one Spark ran alone and undisturbed.
 */
final class CarriedState {
  private static final int RECORDS_EACH = 8_000;
  private static final int REPLY_TO_ONE_IN = 4;

  private final EventTopics topics;
  private final Run carried;
  private final Consumer<ObjectNode> edit;
  private int sent;

  /** {@code edit} changes the job whose state is carried. */
  CarriedState(Servers servers, Consumer<ObjectNode> edit) throws IOException {
    String topic = "carried-" + System.currentTimeMillis();
    this.topics = new EventTopics(servers.kafka(), topic, 2, REPLY_TO_ONE_IN).create();
    servers.kafka().createTopic(topic + "-changes", 2);
    this.carried = newRun("carried", servers);
    this.edit = edit;
  }

  private Run newRun(String label, Servers servers) throws IOException {
    Run run = Run.create(label, servers, topics.topic());
    Arrays.stream(StatefulQuery.values())
        .forEach(query -> servers.kafka().createTopic(run.name() + "_" + query.label(), 1));
    return run;
  }

  void runNextPart(Submitter spark) throws IOException, InterruptedException {
    sendNextPart();
    spark.submit(carried, arguments(carried, edit));
  }

  void sendNextPart() {
    topics.send(sent, sent + RECORDS_EACH);
    for (int id = sent; id < sent + RECORDS_EACH; id += 20) {
      Event event = Event.of(id);
      String row =
          "{\"id\": %d, \"k\": \"%s\", \"v\": %d}"
              .formatted(id % 3000, event.user(), event.value());
      String change =
          event.value() < 20 ? "{\"op\": \"d\", \"before\": %s}" : "{\"op\": \"u\", \"after\": %s}";
      topics
          .kafka()
          .send(topics.topic() + "-changes", String.valueOf(id % 3000), change.formatted(row));
    }
    sent += RECORDS_EACH;
  }

  void finishAndCheck(Submitter spark, Spark reference) throws IOException, InterruptedException {
    topics.end(sent);
    spark.submit(carried, arguments(carried, edit));
    for (StatefulQuery query : StatefulQuery.values()) {
      StatefulQuery.check(
          topics.kafka(),
          carried.name() + "_" + query.label(),
          query.expected(sent, REPLY_TO_ONE_IN));
    }
    Run alone = newRun("alone", carried.servers());
    reference.submit(alone, arguments(alone, job -> {}));
    var rows = carried.servers().hbase().textRows(carried.name());
    if (rows.isEmpty() || !rows.equals(carried.servers().hbase().textRows(alone.name()))) {
      throw new IllegalStateException(
          "The tables " + carried.name() + " and " + alone.name() + " differ, or are empty");
    }
  }

  private static List<String> arguments(Run run, Consumer<ObjectNode> edit) throws IOException {
    Map<String, Object> values =
        new HashMap<>(Map.of("STATE", run.directory().resolve("state").toUri()));
    Arrays.stream(StatefulQuery.values())
        .forEach(query -> values.put(query.name(), query.sparkSql));
    List<String> arguments = run.sluiceArguments("carried", values);
    JobEdits.apply(run, edit);
    return arguments;
  }
}
