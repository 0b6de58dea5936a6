package dev.sluice.sinks.kafka;

import dev.sluice.clients.KafkaClients;
import dev.sluice.core.Attempt;
import java.util.HashMap;
import java.util.Map;

/** Sends through the executor's shared producer. A redone batch sends its records again. */
public final class AtLeastOnceOutput implements KafkaOutput {
  private static final long serialVersionUID = 1L;

  private final Map<String, String> settings;

  public AtLeastOnceOutput(Map<String, String> settings) {
    this.settings = new HashMap<>(settings);
  }

  @Override
  public Channel open(Attempt attempt, int origin) {
    return new ProducerChannel(KafkaClients.producer(settings));
  }
}
