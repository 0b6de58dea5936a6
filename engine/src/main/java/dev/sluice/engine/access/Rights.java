package dev.sluice.engine.access;

import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SourceConf;
import dev.sluice.engine.access.HBaseAccess.Right;
import dev.sluice.engine.plan.PlannedJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;

/** The rights that a run needs, in words. It asks no server. */
public final class Rights extends Needs {
  private final Set<String> lines = new TreeSet<>();

  private Rights() {}

  public static List<String> of(Job job, PlannedJob plan) {
    Rights rights = new Rights();
    rights.ofPipelines(job, plan);
    rights.ofStores(job, plan);
    plan.hiveReads()
        .forEach(
            tables -> rights.lines.add("Hive: read " + tables + ", in the metastore and as files"));
    Stream.concat(
            sources(job, plan).map(SourceConf::registry),
            plan.kafkaSinks().stream().map(KafkaSinkConf::registry))
        .filter(Optional::isPresent)
        .forEach(registry -> rights.lines.add("Schema registry: use " + registry.get().url()));
    return new ArrayList<>(rights.lines);
  }

  @Override
  void topic(Map<String, String> kafka, String topic, AclOperation right) {
    lines.add("Kafka: " + (right == AclOperation.READ ? "Read" : "Write") + " on topic " + topic);
  }

  @Override
  void group(SourceConf source, String group) {
    lines.add("Kafka: Read on consumer group " + group);
  }

  @Override
  void transactions(KafkaSinkConf sink, String prefix) {
    lines.add("Kafka: Read and Write on topic " + sink.progressTopic());
    lines.add("Kafka: Write on the transactional ids that start with " + prefix);
  }

  @Override
  void cell(String table, Right right, String family, byte[] qualifier) {
    lines.add(
        "HBase: " + right + " on table " + table + (family.isEmpty() ? "" : ", family " + family));
  }

  @Override
  void directory(String location, String setting) {
    lines.add("Files: write in " + location);
  }
}
