package dev.sluice.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SandboxTest {
  private static Sandbox sandbox;

  @BeforeAll
  static void start() {
    sandbox = Sandbox.builder().kafkaUser("reader", "pw").hbaseAccessControl().start().startBoth();
  }

  @AfterAll
  static void closeLeavesNothing() {
    List<Long> pids = pids();
    sandbox.close();
    assertThat(pids).allMatch(pid -> ProcessHandle.of(pid).isEmpty());
    assertThat(sandbox.directory()).doesNotExist();
  }

  @Test
  void keepsAcknowledgedWritesThroughSigkill() throws Exception {
    KafkaServers kafka = sandbox.kafka();
    HBaseServer hbase = sandbox.hbase();
    kafka.createTopic("durable", 2);
    hbase.createTable("durable");
    Map<String, Map<String, String>> written = new HashMap<>();
    for (int i = 0; i < 25; i++) {
      kafka.send("durable", "k" + i, "v" + i);
      hbase.put("durable", "k" + i, Map.of("f:v", Bytes.toBytes("v" + i)));
      written.put("k" + i, Map.of("f:v", "v" + i));
    }

    hbase.kill();
    kafka.kill(0);
    var kafkaRestart = CompletableFuture.runAsync(() -> kafka.restart(0));
    hbase.restart();
    kafkaRestart.get();

    assertThat(hbase.textRows("durable")).isEqualTo(written);
    assertThat(kafka.readAll("durable"))
        .extracting(record -> Bytes.toString(record.key()))
        .containsExactlyInAnyOrderElementsOf(written.keySet());
  }

  @Test
  void kafkaRefusesAndLogsWhatWasNotGranted() throws Exception {
    KafkaServers kafka = sandbox.kafka();
    kafka.createTopic("open", 1);
    kafka.createTopic("closed", 1);
    kafka.grant("reader", ResourceType.TOPIC, "open", AclOperation.READ);

    try (Admin reader = Admin.create(new HashMap<>(kafka.properties("reader")))) {
      assertThat(reader.describeTopics(List.of("open")).allTopicNames().get()).containsKey("open");
      assertThatThrownBy(() -> reader.describeTopics(List.of("closed")).allTopicNames().get())
          .hasMessageContaining("TopicAuthorizationException");
    }
    assertThat(kafka.deniedRequests())
        .isNotEmpty()
        .allMatch(line -> line.contains("User:reader") && line.contains("closed"));
  }

  @Test
  void hbaseRefusesWhatWasNotGranted() throws IOException {
    HBaseServer hbase = sandbox.hbase();
    hbase.createTable("guarded");
    hbase.put("guarded", "k", Map.of("f:v", new byte[] {1}));
    hbase.grant("reader", "guarded", Permission.Action.READ);

    byte[] key = Bytes.toBytes("k");
    try (Connection reader = hbase.connectAs("reader");
        Table table = reader.getTable(TableName.valueOf("guarded"))) {
      assertThat(table.get(new Get(key)).value()).containsExactly(1);
      assertThatThrownBy(() -> table.put(new Put(key).addColumn(Bytes.toBytes("f"), key, key)))
          .hasMessageContaining("Insufficient permissions");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void countsConnections() throws IOException {
    HBaseServer hbase = sandbox.hbase();
    int rpc;
    int zooKeeper;
    try (Connection extra = hbase.connectAs(System.getProperty("user.name"))) {
      extra.getAdmin().listTableNames();
      rpc = hbase.rpcConnections();
      zooKeeper = hbase.zooKeeperConnections();
    }
    await().until(() -> hbase.rpcConnections() < rpc && hbase.zooKeeperConnections() < zooKeeper);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void listensOnLoopbackOnly() throws IOException {
    List<String> addresses = new ArrayList<>();
    for (long pid : pids()) {
      Set<String> files = openFiles(pid);
      for (String protocol : List.of("tcp", "tcp6")) {
        Path table = Path.of("/proc/net", protocol);
        for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
          String[] fields = line.trim().split(" +");
          if (fields[3].equals("0A") && files.contains("socket:[" + fields[9] + "]")) {
            addresses.add(fields[1]);
          }
        }
      }
    }
    assertThat(addresses).hasSize(6).allMatch(address -> address.startsWith("0100007F:"));
  }

  private static List<Long> pids() {
    return List.of(sandbox.kafka().pids().get(0), sandbox.hbase().pid());
  }

  private static Set<String> openFiles(long pid) throws IOException {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + pid + "/fd"))) {
      return descriptors.map(SandboxTest::target).collect(Collectors.toSet());
    }
  }

  private static String target(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }
}
