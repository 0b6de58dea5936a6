package dev.sluice.engine.plan;

import dev.sluice.clients.HBaseRows;
import dev.sluice.clients.LiveHBaseRows;
import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.core.SinkFormat;
import dev.sluice.sinks.errors.DeadLetterDirectory;
import dev.sluice.sinks.errors.DeadLetterTopic;
import dev.sluice.sinks.errors.DeadLetters;
import dev.sluice.sinks.kafka.AtLeastOnceOutput;
import dev.sluice.sinks.kafka.ExactlyOnceOutput;
import dev.sluice.sinks.kafka.KafkaOutput;
import java.nio.charset.StandardCharsets;

/** The servers that the job file names. Nothing connects until a task needs it. */
final class LiveDestinations implements Destinations {
  private final Job job;

  LiveDestinations(Job job) {
    this.job = job;
  }

  @Override
  public HBaseRows hbase() {
    return new LiveHBaseRows(job.hbase());
  }

  @Override
  public KafkaOutput kafka(KafkaSinkConf sink, String name) {
    return sink.delivery() == KafkaSinkConf.Delivery.EXACTLY_ONCE
        ? new ExactlyOnceOutput(
            sink.kafka(), ExactlyOnceOutput.idPrefix(job, sink) + name, sink.progressTopic())
        : new AtLeastOnceOutput(sink.kafka());
  }

  @Override
  public SinkFormat values(KafkaSinkConf sink, SinkFormat declared, SinkFormat json) {
    return declared;
  }

  @Override
  public DeadLetters deadLetters(DeadLetterPlace place) {
    return place.isDirectory()
        ? new DeadLetterDirectory(place.name())
        : new DeadLetterTopic(new AtLeastOnceOutput(place.kafka()), place.name());
  }

  @Override
  public void print(String dest, String row) {
    // JSON is UTF-8, whatever the machine's locale.
    byte[] line = (row + "\n").getBytes(StandardCharsets.UTF_8);
    System.out.write(line, 0, line.length);
  }

  @Override
  public int printLimit(int asked) {
    return asked;
  }
}
