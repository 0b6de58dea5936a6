package dev.sluice.engine.plan;

import dev.sluice.conf.Job;
import dev.sluice.conf.OnError;
import dev.sluice.conf.SourceConf;
import java.util.Map;
import java.util.Optional;

/** The topic or directory that keeps one source's or sink's bad records. */
public final class DeadLetterPlace {
  private final OnError onError;
  private final Map<String, String> kafka;

  private DeadLetterPlace(OnError onError, Map<String, String> kafka) {
    this.onError = onError;
    this.kafka = kafka;
  }

  /** A topic is on the job's own cluster, or where the job names none on that of the source. */
  static Optional<DeadLetterPlace> of(OnError onError, Job job, SourceConf source) {
    Map<String, String> kafka =
        job.kafka().containsKey("bootstrap.servers") ? job.kafka() : source.kafka();
    return onError.action() == OnError.Action.DEAD_LETTER
        ? Optional.of(new DeadLetterPlace(onError, kafka))
        : Optional.empty();
  }

  /** Where a source's late records go, if it has a watermark and they are kept. */
  static Optional<DeadLetterPlace> ofLateRecords(Job job, SourceConf source) {
    return job.statePath()
        .map(path -> path.replaceFirst("/$", "") + "/late/" + job.name())
        .flatMap(directory -> source.watermark().flatMap(watermark -> watermark.lateTo(directory)))
        .flatMap(place -> of(place, job, source));
  }

  public String name() {
    return onError.deadLetter();
  }

  public boolean isDirectory() {
    return onError.toDirectory();
  }

  public Map<String, String> kafka() {
    return kafka;
  }
}
