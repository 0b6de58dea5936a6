package dev.sluice.engine.access;

import dev.sluice.clients.KafkaClients;
import dev.sluice.conf.OutageException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * Asks one cluster what one identity may do, and words each lack with the command that mends it.
 * Brokers before 2.3 tell only whether a resource may be described.
 */
final class KafkaAccess implements AutoCloseable {
  private static final int TIMEOUT_MS = 15_000;
  private static final Pattern USER =
      Pattern.compile("\\b(?:username|principal)\\s*=\\s*\"([^\"/@]+)");

  private final Map<String, String> kafka;
  private final AdminClient admin;
  private final Set<String> problems;

  KafkaAccess(Map<String, String> kafka, Set<String> problems) {
    this.kafka = kafka;
    this.admin = KafkaClients.newAdmin(kafka);
    this.problems = problems;
  }

  void topic(String topic, AclOperation... needed) {
    if (!exists(topic, needed)) {
      problems.add(missing(topic, ""));
    }
  }

  /** A run creates the topic if it may. A check only asks whether it could. */
  void progressTopic(String topic, AccessCheck.Purpose purpose) {
    AclOperation[] needed = {AclOperation.READ, AclOperation.WRITE};
    if (exists(topic, needed)) {
      return;
    }
    Map<String, String> compacted = new HashMap<>();
    compacted.put("cleanup.policy", "compact");
    compacted.put("segment.bytes", String.valueOf(4 << 20));
    int brokers = await(admin.describeCluster().nodes()).size();
    NewTopic wanted = new NewTopic(topic, 1, (short) Math.min(3, brokers)).configs(compacted);
    CreateTopicsOptions options =
        new CreateTopicsOptions()
            .timeoutMs(TIMEOUT_MS)
            .validateOnly(purpose == AccessCheck.Purpose.CHECK);
    try {
      await(admin.createTopics(Collections.singleton(wanted), options).all());
    } catch (TopicExistsException createdMeanwhile) {
      exists(topic, needed);
    } catch (KafkaException refused) {
      problems.add(missing(topic, " --partitions 1 --config cleanup.policy=compact"));
    }
  }

  void group(String group) {
    Set<String> only = Collections.singleton(group);
    DescribeConsumerGroupsOptions options =
        new DescribeConsumerGroupsOptions().timeoutMs(TIMEOUT_MS);
    Set<AclOperation> allowed;
    try {
      allowed =
          operations(
              () ->
                  single(
                          admin
                              .describeConsumerGroups(
                                  only, options.includeAuthorizedOperations(true))
                              .all())
                      .authorizedOperations(),
              () -> single(admin.describeConsumerGroups(only).all()));
    } catch (GroupIdNotFoundException notUsedYet) {
      return;
    } catch (AuthorizationException e) {
      allowed = Collections.emptySet();
    }
    require(
        allowed,
        "consumer group '" + group + "'",
        "--group " + Shell.quote(group),
        AclOperation.READ);
  }

  /** Tries an id that no task uses, so that a running job is not fenced. */
  void transactions(String prefix) {
    Producer<byte[], byte[]> producer =
        new KafkaProducer<>(KafkaClients.transactionalSettings(kafka, prefix + "check"));
    try {
      producer.initTransactions();
    } catch (KafkaException e) {
      if (ExceptionUtils.indexOfType(e, AuthorizationException.class) < 0) {
        throw e;
      }
      require(
          Collections.emptySet(),
          "transactional ids that start with '" + prefix + "'",
          "--transactional-id " + Shell.quote(prefix) + " --resource-pattern-type prefixed",
          AclOperation.WRITE);
    } finally {
      KafkaClients.abandon(producer);
    }
  }

  /** False if the broker says that there is no such topic. A lack of rights is noted. */
  @SuppressWarnings("deprecation") // Its successor is not in clients before 3.1.
  private boolean exists(String topic, AclOperation... needed) {
    Set<String> only = Collections.singleton(topic);
    DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS);
    Set<AclOperation> allowed;
    try {
      allowed =
          operations(
              () ->
                  single(
                          admin
                              .describeTopics(only, options.includeAuthorizedOperations(true))
                              .all())
                      .authorizedOperations(),
              () -> single(admin.describeTopics(only).all()));
    } catch (UnknownTopicOrPartitionException e) {
      return false;
    } catch (AuthorizationException e) {
      allowed = Collections.emptySet();
    }
    require(allowed, "topic '" + topic + "'", "--topic " + Shell.quote(topic), needed);
    return true;
  }

  /** Null where the broker or the client is older than 2.3, and can only describe. */
  private static @Nullable Set<AclOperation> operations(
      Supplier<Set<AclOperation>> ask, Runnable describe) {
    try {
      return ask.get();
    } catch (UnsupportedVersionException | NoSuchMethodError tooOld) {
      describe.run();
      return null;
    }
  }

  private <T> T single(Future<Map<String, T>> answer) {
    return await(answer).values().iterator().next();
  }

  private void require(
      @Nullable Set<AclOperation> allowed,
      String resource,
      String selector,
      AclOperation... needed) {
    List<String> lacking =
        Arrays.stream(needed)
            .filter(operation -> allowed != null && !allowed.contains(operation))
            .map(operation -> operation == AclOperation.READ ? "Read" : "Write")
            .collect(Collectors.toList());
    if (!lacking.isEmpty()) {
      Matcher user =
          USER.matcher(
              String.valueOf(KafkaClients.consumerSettings(kafka).get("sasl.jaas.config")));
      problems.add(
          String.format(
              "The job lacks %s on %s. An administrator can grant it:%n    kafka-acls --bootstrap-server %s --add --allow-principal %s --operation %s %s",
              String.join(" and ", lacking),
              resource,
              Shell.quote(servers()),
              Shell.quote("User:" + (user.find() ? user.group(1) : "<the job's principal>")),
              String.join(" --operation ", lacking),
              selector));
    }
  }

  private String missing(String topic, String options) {
    return String.format(
        "There is no topic '%s'. Correct the job, or create it:%n    kafka-topics --bootstrap-server %s --create --topic %s%s",
        topic, Shell.quote(servers()), Shell.quote(topic), options);
  }

  private String servers() {
    return String.valueOf(kafka.get("bootstrap.servers"));
  }

  private <T> T await(Future<T> answer) {
    try {
      return KafkaClients.await(answer);
    } catch (UnknownTopicOrPartitionException e) {
      throw e;
    } catch (RetriableException e) {
      throw new OutageException("Cannot reach Kafka at " + servers(), e);
    }
  }

  @Override
  public void close() {
    KafkaClients.abandon(admin);
  }
}
