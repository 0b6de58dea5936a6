package dev.sluice.engine.access;

import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.OffsetsConf;
import dev.sluice.conf.SourceConf;
import dev.sluice.engine.access.HBaseAccess.Right;
import dev.sluice.engine.plan.DeadLetterPlace;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.joins.LookupTable;
import dev.sluice.sinks.hbase.HBaseLayout;
import dev.sluice.sinks.kafka.ExactlyOnceOutput;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;

/** Goes through the rights that a job needs. A subclass tries each, or puts it into words. */
abstract class Needs {
  abstract void topic(Map<String, String> kafka, String topic, AclOperation right);

  abstract void group(SourceConf source, String group);

  /** The transactional ids with this prefix, and the sink's progress topic. */
  abstract void transactions(KafkaSinkConf sink, String prefix);

  /** An empty family stands for any. */
  abstract void cell(String table, Right right, String family, byte[] qualifier);

  abstract void directory(String location, String setting);

  final void ofPipelines(Job job, PlannedJob plan) {
    sources(job, plan).forEach(source -> topic(source.kafka(), source.topic(), AclOperation.READ));
    for (KafkaSinkConf sink : plan.kafkaSinks()) {
      topic(sink.kafka(), sink.dest(), AclOperation.WRITE);
      if (sink.delivery() == KafkaSinkConf.Delivery.EXACTLY_ONCE) {
        transactions(sink, ExactlyOnceOutput.idPrefix(job, sink));
      }
    }
    for (DeadLetterPlace place : plan.deadLetterPlaces()) {
      if (place.isDirectory()) {
        directory(place.name(), "deadLetter");
      } else {
        topic(place.kafka(), place.name(), AclOperation.WRITE);
      }
    }
    plan.state().flatMap(used -> job.statePath()).ifPresent(path -> directory(path, "state.path"));
    hbase(plan);
  }

  /** Of the offset store, which a replay does without. */
  final void ofStores(Job job, PlannedJob plan) {
    OffsetsConf offsets = job.offsets();
    if (offsets.store() == OffsetsConf.Store.KAFKA) {
      sources(job, plan).forEach(source -> group(source, job.groupId()));
    } else if (offsets.store() == OffsetsConf.Store.FILE) {
      directory(offsets.path(), "offsets.path");
    } else {
      Stream.of(Right.values())
          .forEach(right -> cell(offsets.table(), right, OffsetsConf.FAMILY, new byte[0]));
    }
  }

  static Stream<SourceConf> sources(Job job, PlannedJob plan) {
    return job.sources().stream().filter(source -> plan.sources().contains(source.table()));
  }

  private void hbase(PlannedJob plan) {
    for (LookupTable lookup : plan.lookups()) {
      cells(lookup.table(), Right.R, lookup.columns());
      if (lookup.columns().isEmpty()) {
        cell(lookup.table(), Right.R, "", new byte[0]);
      }
    }
    for (HBaseLayout sink : plan.hbaseSinks()) {
      cells(sink.conf().table(), Right.W, sink.columns());
      if (sink.readsFirst()) {
        cells(sink.conf().table(), Right.R, sink.columns());
      }
    }
  }

  private void cells(String table, Right right, List<CellColumn> columns) {
    columns.forEach(column -> cell(table, right, column.familyName(), column.qualifier()));
  }
}
