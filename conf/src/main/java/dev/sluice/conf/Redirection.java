package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Points a job's sinks at other destinations, and never at the live ones. */
final class Redirection {
  private final Job job;
  private final Map<String, String> destToOther;
  private final List<SinkConf> live;

  Redirection(Job job, Map<String, String> destToOther) {
    this.job = job;
    this.destToOther = destToOther;
    this.live =
        job.pipelines().stream()
            .flatMap(pipeline -> pipeline.sinks().stream())
            .filter(sink -> !(sink instanceof ConsoleSinkConf))
            .collect(Collectors.toList());
  }

  List<PipelineConf> pipelines() {
    Set<String> dests =
        live.stream().map(SinkConf::dest).collect(Collectors.toCollection(TreeSet::new));
    for (String dest : destToOther.keySet()) {
      if (!dests.contains(dest)) {
        throw refusal(
            job.place(),
            "No sink writes to '"
                + dest
                + "'. The destinations are "
                + String.join(", ", dests)
                + ".");
      }
    }
    List<PipelineConf> pipelines = new ArrayList<>();
    for (PipelineConf pipeline : job.pipelines()) {
      List<SinkConf> sinks = new ArrayList<>();
      for (SinkConf sink : pipeline.sinks()) {
        String other = destToOther.get(sink.dest());
        if (other != null && live.contains(sink)) {
          sinks.add(redirect(sink, other));
        }
      }
      if (!sinks.isEmpty() || pipeline.tempTable().isPresent()) {
        pipelines.add(pipeline.withSinks(sinks));
      }
    }
    return pipelines;
  }

  private SinkConf redirect(SinkConf sink, String other) {
    SinkConf moved =
        sink instanceof HBaseSinkConf
            ? new HBaseSinkConf(
                (HBaseSinkConf) sink, other, job.table(other).map(TableConf::table).orElse(other))
            : new KafkaSinkConf((KafkaSinkConf) sink, other);
    if (live.stream().map(Redirection::target).anyMatch(target(moved)::equals)) {
      throw refusal(
          sink.place(),
          "Cannot redirect to '"
              + other
              + "': the live job writes there, and old values would overwrite new ones. Name another destination.");
    }
    return moved;
  }

  private static String target(SinkConf sink) {
    return sink instanceof HBaseSinkConf
        ? "table " + ((HBaseSinkConf) sink).table().replaceFirst("^default:", "")
        : "topic " + sink.dest();
  }

  private static InvalidJobException refusal(Place place, String message) {
    return new InvalidJobException(Collections.singletonList(Problem.at(place, message)));
  }
}
