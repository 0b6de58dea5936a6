package dev.sluice.sinks.errors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Attempt;
import dev.sluice.core.Header;
import dev.sluice.core.Origins;
import dev.sluice.sinks.kafka.KafkaOutput;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/** Sends each bad record on as it was, with its position and the reason in added headers. */
public final class DeadLetterTopic implements DeadLetters {
  private static final long serialVersionUID = 1L;

  private final KafkaOutput output;
  private final String topic;

  public DeadLetterTopic(KafkaOutput output, String topic) {
    this.output = output;
    this.topic = topic;
  }

  @Override
  public Writer open(Attempt attempt) {
    KafkaOutput.Channel channel = output.open(attempt, Origins.NONE);
    AtomicReference<Exception> failure = new AtomicReference<>();
    return new Writer() {
      @Override
      public void add(BadRecord bad) {
        channel.send(letter(bad), (sent, error) -> failure.compareAndSet(null, error));
        check();
      }

      @Override
      public void flush() {
        channel.flush();
        check();
      }

      private void check() {
        if (failure.get() != null) {
          throw new KafkaException(
              "Cannot write a dead letter to topic '" + topic + "'", failure.get());
        }
      }
    };
  }

  private ProducerRecord<byte[], byte[]> letter(BadRecord bad) {
    ProducerRecord<byte[], byte[]> letter =
        new ProducerRecord<>(topic, bad.message.key(), bad.message.value());
    for (Header header : bad.message.headers()) {
      letter.headers().add(header.name(), header.value());
    }
    bad.facts()
        .forEach((name, fact) ->
            letter.headers().add("sluice." + name, fact.toString().getBytes(UTF_8)));
    return letter;
  }
}
