package dev.sluice.sandbox;

import static java.util.stream.Collectors.joining;

import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * One Kafka node, both broker and controller. Jobs use the client port, the only one that asks for
 * a password; the brokers and the sandbox's own clients use the internal one, as a superuser.
 */
record Broker(int id, ServerProcess process, int clientPort, int internalPort, int controllerPort) {
  static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";

  static Broker create(int id, Workspace workspace, SandboxOptions options) {
    ServerProcess process =
        workspace.server(
            "kafka-" + id, Program.KAFKA.command(options.kafkaJars(), options.jvmOptions()));
    return new Broker(id, process, Ports.free(), Ports.free(), Ports.free());
  }

  void configure(List<Broker> cluster, SandboxOptions options) {
    Properties settings = Program.KAFKA.defaultSettings();
    String advertised =
        "CLIENT://" + Ports.address(clientPort) + ",INTERNAL://" + Ports.address(internalPort);
    String replicas = Integer.toString(cluster.size());
    boolean secured = !options.kafkaPasswords().isEmpty();
    settings.putAll(
        Map.of(
            "node.id",
            Integer.toString(id),
            "log.dirs",
            process.home().resolve("data").toString(),
            "listeners",
            advertised + ",CONTROLLER://" + Ports.address(controllerPort),
            "advertised.listeners",
            advertised,
            "listener.security.protocol.map",
            "INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT,CLIENT:"
                + (secured ? "SASL_PLAINTEXT" : "PLAINTEXT"),
            "controller.quorum.voters",
            cluster.stream().map(Broker::voter).collect(joining(",")),
            "default.replication.factor",
            replicas,
            "min.insync.replicas",
            Integer.toString(cluster.size() / 2 + 1),
            "offsets.topic.replication.factor",
            replicas,
            "transaction.state.log.replication.factor",
            replicas));
    if (secured) {
      settings.putAll(security(options.kafkaPasswords()));
    }
    settings.putAll(options.kafkaSettings());
    Calls.run(() -> {
      try (Writer out =
          Files.newBufferedWriter(process.home().resolve(ServerMain.KAFKA_SETTINGS))) {
        settings.store(out, null);
      }
    });
  }

  private String voter() {
    return id + "@" + Ports.address(controllerPort);
  }

  private static Map<String, String> security(Map<String, String> passwords) {
    String users =
        passwords.entrySet().stream()
            .map(user -> " user_" + user.getKey() + "=\"" + user.getValue() + "\"")
            .collect(joining());
    return Map.of(
        "sasl.enabled.mechanisms", "PLAIN",
        "listener.name.client.plain.sasl.jaas.config", LOGIN_MODULE + " required" + users + ";",
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users", "User:ANONYMOUS");
  }
}
