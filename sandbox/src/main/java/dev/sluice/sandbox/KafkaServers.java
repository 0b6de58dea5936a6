package dev.sluice.sandbox;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A sandbox's Kafka. Brokers are numbered from 0, and topics are never created automatically. */
public final class KafkaServers extends KafkaClient {
  private final List<Broker> brokers;
  private final Map<String, String> passwords;

  private KafkaServers(List<Broker> brokers, Map<String, String> passwords) {
    super(addresses(brokers, Broker::internalPort));
    this.brokers = brokers;
    this.passwords = passwords;
  }

  static KafkaServers start(Workspace workspace, SandboxOptions options) {
    List<Broker> brokers =
        IntStream.range(0, options.brokers())
            .mapToObj(id -> Broker.create(id, workspace, options))
            .toList();
    for (Broker broker : brokers) {
      broker.configure(brokers, options);
      broker.process().launch();
    }
    brokers.forEach(broker -> broker.process().awaitLog(Program.KAFKA.readyMessage()));
    KafkaServers servers = new KafkaServers(brokers, options.kafkaPasswords());
    Calls.await(
        "the brokers to see each other",
        () -> servers.admin().describeCluster().nodes().get().size() == brokers.size());
    return servers;
  }

  public String bootstrapServers() {
    return addresses(brokers, Broker::clientPort);
  }

  /** Client properties for a sandbox that has no users. */
  public Map<String, String> properties() {
    return Map.of("bootstrap.servers", bootstrapServers());
  }

  /** Client properties that log in as one of the users given to the builder. */
  public Map<String, String> properties(String user) {
    String password = Objects.requireNonNull(passwords.get(user), () -> "No such user: " + user);
    String login = " required username=\"" + user + "\" password=\"" + password + "\";";
    return Map.of(
        "bootstrap.servers",
        bootstrapServers(),
        "security.protocol",
        "SASL_PLAINTEXT",
        "sasl.mechanism",
        "PLAIN",
        "sasl.jaas.config",
        Broker.LOGIN_MODULE + login);
  }

  /** Allows the operations on one topic, group or transactional id. */
  public void grant(String user, ResourceType type, String name, AclOperation... operations) {
    grant(user, new ResourcePattern(type, name, PatternType.LITERAL), operations);
  }

  public void grant(String user, ResourcePattern resource, AclOperation... operations) {
    List<AclBinding> rights =
        Stream.of(operations)
            .map(op -> new AccessControlEntry("User:" + user, "*", op, AclPermissionType.ALLOW))
            .map(entry -> new AclBinding(resource, entry))
            .toList();
    Calls.run(() -> admin().createAcls(rights).all().get());
    for (AclBinding right : rights) {
      Calls.await(
          right.toString(), () -> !admin().describeAcls(right.toFilter()).values().get().isEmpty());
    }
  }

  /** The authorizer's log line for each request that it has refused. */
  public List<String> deniedRequests() {
    return log().lines().filter(line -> line.contains(" is Denied operation")).toList();
  }

  /** Sends SIGKILL to the broker. */
  public void kill(int broker) {
    brokers.get(broker).process().kill();
  }

  /** Starts a killed broker again, with its ports and data. */
  public void restart(int broker) {
    ServerProcess process = brokers.get(broker).process();
    process.launch();
    process.awaitLog(Program.KAFKA.readyMessage());
  }

  /** Warnings, errors and denied requests of all brokers. */
  public String log() {
    return brokers.stream().map(broker -> broker.process().log()).collect(joining());
  }

  List<Long> pids() {
    return brokers.stream().map(broker -> broker.process().pid()).toList();
  }

  private static String addresses(List<Broker> brokers, ToIntFunction<Broker> port) {
    return brokers.stream().mapToInt(port).mapToObj(Ports::address).collect(joining(","));
  }
}
