package dev.sluice.engine.access;

import dev.sluice.clients.HadoopFiles;
import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.OffsetsConf;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.engine.JobFiles;
import dev.sluice.engine.access.HBaseAccess.Right;
import dev.sluice.engine.plan.DeadLetterPlace;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.joins.LookupTable;
import dev.sluice.sinks.hbase.HBaseLayout;
import dev.sluice.sinks.kafka.ExactlyOnceOutput;
import java.io.IOException;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.kafka.common.acl.AclOperation;

/** Tries every topic, table, family, directory and right that a job needs, before it writes. */
public final class AccessCheck {
  /** Why the check is made. */
  public enum Purpose {
    /** To tell the user. Nothing is created. */
    CHECK,
    RUN,
    /** A replay commits nothing, so it needs no right on the offset store. */
    REPLAY
  }

  private final Job job;
  private final PlannedJob plan;
  private final Purpose purpose;
  private final Set<String> problems = new LinkedHashSet<>();
  private final Map<Map<String, String>, KafkaAccess> clusters = new HashMap<>();
  private final Map<String, HBaseAccess> tables = new LinkedHashMap<>();

  private AccessCheck(Job job, PlannedJob plan, Purpose purpose) {
    this.job = job;
    this.plan = plan;
    this.purpose = purpose;
  }

  /**
   * Returns if nothing is missing.
   *
   * @throws SluiceException with all that is missing, and the commands that would supply it
   * @throws dev.sluice.conf.OutageException if a server is out of reach
   */
  public static void require(Job job, PlannedJob plan, Purpose purpose) {
    AccessCheck check = new AccessCheck(job, plan, purpose);
    try {
      check.sources();
      check.sinks();
      check.hbase();
    } finally {
      check.clusters.values().forEach(KafkaAccess::close);
    }
    if (!check.problems.isEmpty()) {
      throw new SluiceException(
          "The job '" + job.name() + "' cannot run yet:\n- " + String.join("\n- ", check.problems));
    }
  }

  private void sources() {
    for (SourceConf source : job.sources()) {
      if (plan.sources().contains(source.table())) {
        onCluster(
            source.kafka(),
            source.topic(),
            kafka -> kafka.topic(source.topic(), AclOperation.READ));
        if (keepsOffsetsIn(OffsetsConf.Store.KAFKA)) {
          onCluster(source.kafka(), source.topic(), kafka -> kafka.group(job.groupId()));
        }
      }
    }
    if (keepsOffsetsIn(OffsetsConf.Store.FILE)) {
      directory(job.offsets().path(), "offsets.path");
    }
    plan.state().flatMap(used -> job.statePath()).ifPresent(path -> directory(path, "state.path"));
  }

  private void sinks() {
    for (KafkaSinkConf sink : plan.kafkaSinks()) {
      onCluster(sink.kafka(), sink.dest(), kafka -> kafka.topic(sink.dest(), AclOperation.WRITE));
      if (sink.delivery() == KafkaSinkConf.Delivery.EXACTLY_ONCE) {
        onCluster(
            sink.kafka(), sink.dest(), kafka -> kafka.progressTopic(sink.progressTopic(), purpose));
        onCluster(
            sink.kafka(),
            sink.dest(),
            kafka -> kafka.transactions(ExactlyOnceOutput.idPrefix(job, sink)));
      }
    }
    for (DeadLetterPlace place : plan.deadLetterPlaces()) {
      if (place.isDirectory()) {
        directory(place.name(), "deadLetter");
      } else {
        onCluster(
            place.kafka(), place.name(), kafka -> kafka.topic(place.name(), AclOperation.WRITE));
      }
    }
  }

  private void hbase() {
    for (LookupTable lookup : plan.lookups()) {
      need(lookup.table(), Right.R, lookup.columns());
      if (lookup.columns().isEmpty()) {
        table(lookup.table()).needAnyFamily();
      }
    }
    for (HBaseLayout sink : plan.hbaseSinks()) {
      need(sink.conf().table(), Right.W, sink.columns());
      if (sink.readsFirst()) {
        need(sink.conf().table(), Right.R, sink.columns());
      }
    }
    if (keepsOffsetsIn(OffsetsConf.Store.HBASE)) {
      for (Right right : Right.values()) {
        table(job.offsets().table()).need(right, "f", new byte[0]);
      }
    }
    tables.values().forEach(table -> table.check(job.hbase(), problems));
  }

  private boolean keepsOffsetsIn(OffsetsConf.Store store) {
    return purpose != Purpose.REPLAY && job.offsets().store() == store;
  }

  private void need(String table, Right right, List<CellColumn> columns) {
    columns.forEach(column -> table(table).need(right, column.familyName(), column.qualifier()));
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
  private void directory(String location, String setting) {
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
