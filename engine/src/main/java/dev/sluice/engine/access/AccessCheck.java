package dev.sluice.engine.access;

import dev.sluice.clients.HadoopFiles;
import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.engine.JobFiles;
import dev.sluice.engine.access.HBaseAccess.Right;
import dev.sluice.engine.plan.PlannedJob;
import java.io.IOException;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.kafka.common.acl.AclOperation;

/** Tries every topic, table, family, directory and right that a job needs, before it writes. */
public final class AccessCheck extends Needs {
  /** Why the check is made. */
  public enum Purpose {
    /** To tell the user. Nothing is created. */
    CHECK,
    RUN,
    /** A replay commits nothing, so it needs no right on the offset store. */
    REPLAY
  }

  private final Purpose purpose;
  private final Set<String> problems = new LinkedHashSet<>();
  private final Map<Map<String, String>, KafkaAccess> clusters = new HashMap<>();
  private final Map<String, HBaseAccess> tables = new LinkedHashMap<>();

  private AccessCheck(Purpose purpose) {
    this.purpose = purpose;
  }

  /**
   * Returns if nothing is missing.
   *
   * @throws SluiceException with all that is missing, and the commands that would supply it
   * @throws dev.sluice.conf.OutageException if a server is out of reach
   */
  public static void require(Job job, PlannedJob plan, Purpose purpose) {
    AccessCheck check = new AccessCheck(purpose);
    try {
      check.ofPipelines(job, plan);
      if (purpose != Purpose.REPLAY) {
        check.ofStores(job, plan);
      }
      check.tables.values().forEach(table -> table.check(job.hbase(), check.problems));
    } finally {
      check.clusters.values().forEach(KafkaAccess::close);
    }
    if (!check.problems.isEmpty()) {
      throw new SluiceException(
          "The job '" + job.name() + "' cannot run yet:\n- " + String.join("\n- ", check.problems));
    }
  }

  @Override
  void topic(Map<String, String> kafka, String topic, AclOperation right) {
    onCluster(kafka, topic, cluster -> cluster.topic(topic, right));
  }

  @Override
  void group(SourceConf source, String group) {
    onCluster(source.kafka(), source.topic(), cluster -> cluster.group(group));
  }

  @Override
  void transactions(KafkaSinkConf sink, String prefix) {
    onCluster(
        sink.kafka(),
        sink.dest(),
        cluster -> {
          cluster.progressTopic(sink.progressTopic(), purpose);
          cluster.transactions(prefix);
        });
  }

  @Override
  void cell(String table, Right right, String family, byte[] qualifier) {
    table(table).need(right, family, qualifier);
  }

  private HBaseAccess table(String name) {
    return tables.computeIfAbsent(name, HBaseAccess::new);
  }

  private void onCluster(Map<String, String> settings, String topic, Consumer<KafkaAccess> check) {
    if (settings.containsKey("bootstrap.servers")) {
      check.accept(
          clusters.computeIfAbsent(settings, unused -> new KafkaAccess(settings, problems)));
    } else {
      problems.add(
          "No brokers are given for topic '"
              + topic
              + "'. Set \"bootstrap.servers\" in the job's \"kafka\", or in \"prop\".");
    }
  }

  /** A run creates the directory. A check tries to write in the nearest one that exists. */
  @Override
  void directory(String location, String setting) {
    try {
      Path directory = new Path(location);
      FileSystem files = HadoopFiles.of(directory);
      if (JobFiles.inClusterMode()
          && location.startsWith("file:" + System.getProperty("user.dir"))) {
        throw new IOException(
            "that is in the driver's container, and goes with it. Give a URI such as hdfs:///path.");
      }
      if (purpose != Purpose.CHECK) {
        files.mkdirs(directory);
      }
      while (directory.getParent() != null && !files.exists(directory)) {
        directory = directory.getParent();
      }
      Path probe = new Path(directory, ".sluice-access-check-" + UUID.randomUUID());
      files.create(probe, false).close();
      files.delete(probe, false);
    } catch (ConnectException e) {
      throw new OutageException("Cannot reach " + location, e);
    } catch (IOException e) {
      problems.add(
          "The job cannot write to " + location + ", its \"" + setting + "\": " + e.getMessage());
    }
  }
}
