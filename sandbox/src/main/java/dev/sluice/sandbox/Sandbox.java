package dev.sluice.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A real Kafka and a real HBase, in child JVMs that listen on free loopback ports. Each starts when
 * it is first asked for. They stop and their data is removed on {@link #close()}, or when this JVM
 * ends, even by SIGKILL.
 */
public final class Sandbox implements AutoCloseable {
  private final Workspace workspace;
  private final Lazy<KafkaServers> kafka;
  private final Lazy<HBaseServer> hbase;

  private Sandbox(SandboxOptions options) {
    workspace = new Workspace(options.tuning());
    kafka = new Lazy<>(() -> KafkaServers.start(workspace, options));
    hbase = new Lazy<>(() -> HBaseServer.start(workspace, options));
  }

  /** This JVM's sandbox with default options. Do not close it, and keep to names of your own. */
  public static Sandbox shared() {
    return Shared.INSTANCE;
  }

  public static Builder builder() {
    return new Builder();
  }

  public KafkaServers kafka() {
    return kafka.get();
  }

  public HBaseServer hbase() {
    return hbase.get();
  }

  /** Starts Kafka and HBase side by side, which is quicker than one after the other. */
  public Sandbox startBoth() {
    CompletableFuture<KafkaServers> starting =
        CompletableFuture.supplyAsync(kafka::get, task -> new Thread(task, "start-kafka").start());
    hbase.get();
    starting.join();
    return this;
  }

  /** Another server, yet to be launched, that ends with this sandbox. */
  public ServerProcess server(String name, ServerCommand command) {
    return workspace.server(name, command);
  }

  /** Holds the servers' data and logs, and is removed with them. */
  public Path directory() {
    return workspace.directory();
  }

  @Override
  public void close() {
    try {
      kafka.ifStarted(KafkaServers::closeClients);
      hbase.ifStarted(HBaseServer::closeClients);
    } finally {
      workspace.close();
    }
  }

  private static final class Shared {
    static final Sandbox INSTANCE = builder().start();
  }

  /** By default: one broker, no security, and JVMs set to start quickly. */
  public static final class Builder {
    private final Map<String, String> passwords = new LinkedHashMap<>();
    private final Map<String, String> kafkaSettings = new LinkedHashMap<>();
    private final Map<String, String> hbaseSettings = new LinkedHashMap<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private String kafkaJars = Program.KAFKA.classPath();
    private int brokers = 1;
    private Tuning tuning = Tuning.QUICK_START;

    private Builder() {}

    /** Topics are replicated to every broker. With three, any one may be killed. */
    public Builder brokers(int count) {
      brokers = count;
      return this;
    }

    /** Turns on SASL/PLAIN and the authorizer, and adds a user who has no rights yet. */
    public Builder kafkaUser(String name, String password) {
      passwords.put(name, password);
      return this;
    }

    public Builder kafkaSetting(String key, String value) {
      kafkaSettings.put(key, value);
      return this;
    }

    /** Turns on HBase's AccessController. The user who runs this JVM is its superuser. */
    public Builder hbaseAccessControl() {
      hbaseSettings.putAll(HBaseServer.ACCESS_CONTROL);
      return this;
    }

    public Builder hbaseSetting(String key, String value) {
      hbaseSettings.put(key, value);
      return this;
    }

    /** The class path of another Kafka that needs no ZooKeeper. */
    public Builder kafkaJars(String classPath) {
      kafkaJars = classPath;
      return this;
    }

    /** For the JVMs of Kafka and HBase. */
    public Builder jvmOption(String option) {
      jvmOptions.add(option);
      return this;
    }

    public Builder tuning(Tuning choice) {
      tuning = choice;
      return this;
    }

    public Sandbox start() {
      return new Sandbox(
          new SandboxOptions(
              brokers,
              Map.copyOf(passwords),
              Map.copyOf(kafkaSettings),
              Map.copyOf(hbaseSettings),
              kafkaJars,
              List.copyOf(jvmOptions),
              tuning));
    }
  }
}
