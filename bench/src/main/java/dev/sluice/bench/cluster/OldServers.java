package dev.sluice.bench.cluster;

import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import dev.sluice.sandbox.Ports;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.ServerCommand;
import dev.sluice.sandbox.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Kafka and HBase from before the sandbox's, on Java 8. Each has a ZooKeeper in a JVM of its own,
 * since the one inside an old HBase listens on every address.
 */
public final class OldServers implements AutoCloseable {
  private final Sandbox sandbox = Sandbox.builder().start();
  private final List<Runnable> clients = new ArrayList<>();
  private final int brokerPort = Ports.free();
  private final Path javaHome;

  public OldServers(Path javaHome) {
    this.javaHome = javaHome;
  }

  public String bootstrapServers() {
    return Ports.address(brokerPort);
  }

  public KafkaClient kafka(String classPath) throws IOException {
    ServerProcess broker = server("kafka", classPath, "kafka.Kafka", "server.properties");
    Files.writeString(
        broker.home().resolve("server.properties"),
        """
        zookeeper.connect=%s
        zookeeper.session.timeout.ms=60000
        listeners=PLAINTEXT://%s
        log.dirs=data
        auto.create.topics.enable=false
        log.cleaner.dedupe.buffer.size=8388608
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        """
            .formatted(Ports.address(zooKeeper("kafka", classPath)), bootstrapServers()));
    broker.launch();
    broker.awaitLog("] started");
    KafkaClient client = new KafkaClient(bootstrapServers(), (short) 1);
    clients.add(client::closeClients);
    return client;
  }

  public HBaseClient hbase(String classPath) throws IOException {
    HBaseClient client = new HBaseClient(zooKeeper("hbase", classPath));
    clients.add(client::closeClients);
    Map<String, String> site = new HashMap<>(client.properties());
    site.put("hbase.cluster.distributed", "true");
    site.put("hbase.rootdir", sandbox.directory().resolve("hbase-data").toUri().toString());
    site.put("hbase.tmp.dir", "tmp");
    site.put("hbase.unsafe.stream.capability.enforce", "false");
    site.put("hbase.wal.provider", "filesystem");
    site.put("hbase.master.wait.on.regionservers.mintostart", "1");
    site.put("hbase.master.wait.on.regionservers.maxtostart", "1");
    for (String role : List.of("hbase.master.", "hbase.regionserver.")) {
      site.put(role + "hostname", "localhost");
      site.put(role + "ipc.address", Ports.HOST);
      site.put(role + "port", Integer.toString(Ports.free()));
      site.put(role + "info.port", "-1");
    }
    ServerProcess master = hbaseServer("master.HMaster", classPath, site);
    hbaseServer("regionserver.HRegionServer", classPath, site);
    master.awaitLog("Master has completed initialization");
    return client;
  }

  private ServerProcess hbaseServer(String main, String classPath, Map<String, String> site)
      throws IOException {
    ServerProcess server = server(main, classPath, "org.apache.hadoop.hbase." + main, "start");
    Sites.write(server.home().resolve("hbase-site.xml"), site);
    server.launch();
    return server;
  }

  private int zooKeeper(String owner, String classPath) throws IOException {
    int port = Ports.free();
    ServerProcess server =
        server(
            owner + "-zookeeper",
            classPath,
            "-Dzookeeper.jmx.log4j.disable=true",
            "org.apache.zookeeper.server.ZooKeeperServerMain",
            "zoo.cfg");
    Files.write(
        server.home().resolve("zoo.cfg"),
        List.of("dataDir=data", "clientPortAddress=" + Ports.HOST, "clientPort=" + port));
    server.launch();
    server.awaitPort(port);
    return port;
  }

  private ServerProcess server(String name, String classPath, String... arguments) {
    String java = javaHome.resolve("bin/java").toString();
    return sandbox.server(name, new ServerCommand(java, classPath, List.of(arguments), Map.of()));
  }

  @Override
  public void close() {
    try (sandbox) {
      clients.forEach(Runnable::run);
    }
  }
}
