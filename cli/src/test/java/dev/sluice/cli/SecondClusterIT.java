package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.numbers;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.cli.Recorder.Seen;
import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A broker with SASL and an authorizer, beside the shared one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecondClusterIT {
  private static final String USER = "reader";
  private static Sandbox sandbox;
  private static KafkaServers secure;

  @TempDir Path directory;

  @BeforeAll
  static void start() {
    sandbox = Sandbox.builder().kafkaUser(USER, "a-test-password").start();
    secure = sandbox.kafka();
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @ParameterizedTest
  @EnumSource
  void readOnTheTopicIsEnoughAndTheKafkaStoreAddsItsOwnGroup(Store store) {
    LoopFixture fixture = secured(store);
    if (store == Store.KAFKA) {
      secure.grant(USER, ResourceType.GROUP, fixture.name, READ);
    }
    LoopFixture.hbase().createTable(fixture.name);
    fixture.pipeline(
        "select value k, value v from t",
        "{\"type\": \"HBaseWrite\", \"dest\": \"%s\", \"rowkey\": \"k\"}".formatted(fixture.name));
    fixture.send(0, numbers(0, 2));
    int deniedBefore = secure.deniedRequests().size();

    try (RunningJob job = new RunningJob(new JobRun(fixture.job(), Scope.live()))) {
      job.await(() -> LoopFixture.hbase().rows(fixture.name).size() == 2);
      fixture.send(0, numbers(2, 4));
      job.await(() -> LoopFixture.hbase().rows(fixture.name).size() == 4);
    }

    assertThat(fixture.position()).isEqualTo("0=4");
    List<String> denied = secure.deniedRequests();
    assertThat(denied.subList(deniedBefore, denied.size()))
        .as("one refusal ends mirroring, and no other group is ever tried")
        .hasSize(store == Store.KAFKA ? 0 : 1)
        .allMatch(line -> line.contains("Group:LITERAL:" + fixture.name + " "));
  }

  @Test
  void aMissingRightIsNamedAndNotRetried() {
    LoopFixture fixture = secured(Store.KAFKA);
    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContainingAll("consumer group '" + fixture.name + "'", "Grant the job Read");

    fixture.addSource("forbidden", "u");
    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContainingAll("topic 'forbidden'", "Grant the job Read");
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "FILE"})
  void twoClustersMayHaveATopicOfOneName(Store store) {
    LoopFixture fixture = onBothClusters(store);
    fixture.send(0, List.of("here 0", "here 1"));
    secure.send(fixture.name, null, "there 0");

    assertThat(new Recorder(fixture.job()).catchUp().records())
        .extracting(Seen::table, Seen::value)
        .containsExactly(tuple("t", "here 0"), tuple("t", "here 1"), tuple("u", "there 0"));

    JobFixture file = fixture.file();
    assertThat(file.sluice("offsets reset", "--to", fixture.name + ":0=0").failedWith(1))
        .contains("on more than one cluster");
    file.sluice("offsets reset", "--to", "u:0=0", "--execute").succeeded();
    assertThat(new Recorder(fixture.job()).catchUp().values()).containsExactly("there 0");
  }

  @Test
  void aCommitThatReachedOnlyOneClusterCountsForBoth() throws Exception {
    LoopFixture fixture = onBothClusters(Store.KAFKA);
    fixture.send(0, List.of("here"));
    secure.send(fixture.name, null, "there");
    Map<TopicPartition, OffsetAndMetadata> duringTheBatch = new HashMap<>();
    Map<TopicPartition, OffsetAndMetadata> committed;
    Recorder recorder =
        new Recorder(fixture.job(), attempt -> duringTheBatch.putAll(held(secure, fixture.name)));
    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 1);
      committed = held(fixture.kafka, fixture.name);
    }
    // As if the job had died between the two halves of that commit.
    fixture.kafka.admin().alterConsumerGroupOffsets(fixture.name, committed).all().get();
    secure.admin().alterConsumerGroupOffsets(fixture.name, duringTheBatch).all().get();

    assertThat(new Recorder(fixture.job()).catchUp().tries()).isEmpty();
    assertThat(secure.committed(fixture.name).values()).containsExactly(1L);
  }

  /** Last, since it leaves the broker dead. The job would retry for an hour. */
  @Test
  @Order(Integer.MAX_VALUE)
  void aStopDoesNotWaitForAnOutageToEnd() {
    LoopFixture fixture = secured(Store.FILE).set("batch", "retryFor", "1h");
    fixture.send(0, numbers(0, 2));
    Recorder recorder = new Recorder(fixture.job());

    try (RunningJob job = recorder.start()) {
      job.await(() -> recorder.values().size() == 2 && fixture.position().equals("0=2"));
      secure.kill(0);
      Instant killed = Instant.now();
      job.await(() -> Instant.now().isAfter(killed.plusMillis(500)));
    }

    assertThat(fixture.position()).isEqualTo("0=2");
  }

  private LoopFixture secured(Store store) {
    LoopFixture fixture = new LoopFixture(directory, store, secure).topic(1);
    secure.grant(USER, ResourceType.TOPIC, fixture.name, READ);
    fixture.json.putPOJO("kafka", secure.properties(USER));
    return fixture;
  }

  private LoopFixture onBothClusters(Store store) {
    LoopFixture fixture = new LoopFixture(directory, store).topic(1);
    secure.createTopic(fixture.name, 1);
    secure.grant(USER, ResourceType.TOPIC, fixture.name, READ);
    secure.grant(USER, ResourceType.GROUP, fixture.name, READ);
    fixture.addSource(fixture.name, "u").putPOJO("prop", secure.properties(USER));
    return fixture.pipeline(
        "select value from t union all select value from u", "{\"type\": \"Console\"}");
  }

  private static Map<TopicPartition, OffsetAndMetadata> held(KafkaServers kafka, String group) {
    return kafka
        .admin()
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .toCompletionStage()
        .toCompletableFuture()
        .join();
  }
}
