package dev.sluice.cli;

import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check --connect} and {@code run} on servers that check rights. */
class AccessIT {
  private static final String USER = "reader";
  private static final String PASSWORD = "a-test-password";

  @AutoClose
  private final Sandbox sandbox =
      Sandbox.builder().kafkaUser(USER, PASSWORD).hbaseAccessControl().start().startBoth();

  @TempDir Path directory;

  @Test
  void namesEachLackWithItsCommandAndThoseGrantsAreEnough() {
    KafkaServers kafka = sandbox.kafka();
    HBaseServer hbase = sandbox.hbase();
    List.of("in", "out", "once").forEach(topic -> kafka.createTopic(topic, 1));
    List.of("labels", "rows").forEach(hbase::createTable);
    kafka.grant(USER, ResourceType.TOPIC, "out", READ);
    kafka.grant(USER, ResourceType.TOPIC, "dead", WRITE);
    kafka.grant(USER, ResourceType.TOPIC, "once-progress", READ, WRITE);
    kafka.send("in", null, "a");
    JobFixture job =
        new JobFixture(
            directory,
            """
            {"name": "guarded", "kafka": %s, "hbase": {"hbase.zookeeper.quorum": "%s"},
             "onError": {"deadLetter": "dead"},
             "sources": [{"topic": "in", "table": "t", "format": "text"}],
             "tables": [{"type": "hbase", "name": "labels", "columns": "rowkey string, label string"}],
             "pipelines": [{"sql": "select value, value v, label from t left join labels on rowkey = value", "sinks": [
               {"type": "KafkaWrite", "dest": "out"},
               {"type": "KafkaWrite", "dest": "once", "delivery": "exactly-once"},
               {"type": "HBaseWrite", "dest": "rows", "rowkey": "value"},
               {"type": "HBaseWrite", "dest": "absent", "rowkey": "value", "family": "g"}]}]}\
            """
                .formatted(JobFixture.JSON.valueToTree(kafka.properties(USER)), hbase.quorum()));

    String grant =
        "kafka-acls --bootstrap-server "
            + kafka.bootstrapServers()
            + " --add --allow-principal User:"
            + USER
            + " --operation ";
    String create =
        "kafka-topics --bootstrap-server " + kafka.bootstrapServers() + " --create --topic ";
    String report = asUser(job, 1, "check", "--connect");
    assertThat(report.lines().filter(line -> line.startsWith("    ")).map(String::strip))
        .containsExactlyInAnyOrder(
            grant + "Read --topic in",
            grant + "Read --group guarded",
            grant + "Write --topic out",
            grant + "Write --topic once",
            grant + "Write --transactional-id guarded/ --resource-pattern-type prefixed",
            create + "dead",
            create + "once-progress --partitions 1 --config cleanup.policy=compact",
            "grant '" + USER + "', 'R', 'labels'",
            "grant '" + USER + "', 'W', 'rows'",
            "create 'absent', 'g'");
    assertThat(report).doesNotContain(PASSWORD);

    kafka.grant(USER, ResourceType.TOPIC, "in", READ);
    kafka.grant(USER, ResourceType.GROUP, "guarded", READ);
    List.of("out", "once").forEach(topic -> kafka.grant(USER, ResourceType.TOPIC, topic, WRITE));
    kafka.grant(
        USER,
        new ResourcePattern(ResourceType.TRANSACTIONAL_ID, "guarded/", PatternType.PREFIXED),
        WRITE);
    List.of("dead", "once-progress").forEach(topic -> kafka.createTopic(topic, 1));
    hbase.createTable("absent", "f");
    assertThat(job.catchUp().failedWith(1)).contains("alter 'absent', 'g'");
    assertThat(kafka.readAll("out")).as("what the refused run wrote").isEmpty();

    hbase.dropTable("absent");
    hbase.createTable("absent", "g");
    hbase.grant(USER, "labels", Action.READ);
    List.of("rows", "absent").forEach(table -> hbase.grant(USER, table, Action.WRITE));
    int denied = kafka.deniedRequests().size();
    asUser(job, 0, "run", "--until-caught-up");
    assertThat(List.of(kafka.readAll("out"), kafka.readAll("once")))
        .allMatch(records -> records.size() == 1);
    assertThat(hbase.textRows("rows")).isEqualTo(Map.of("a", Map.of("f:v", "a")));
    assertThat(kafka.deniedRequests()).hasSize(denied);
    assertThat(job.sluice("check", "--connect").succeeded().out()).contains("all that it needs");
  }

  private static String asUser(JobFixture job, int status, String... command) {
    try (Bundle run = new Bundle(job.file(), Map.of("HADOOP_USER_NAME", USER), command)) {
      run.awaitExit(status);
      return run.log();
    }
  }
}
