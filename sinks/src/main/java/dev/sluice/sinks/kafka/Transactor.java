package dev.sluice.sinks.kafka;

import dev.sluice.clients.KafkaClients;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;

/**
 * The producer of one transactional id, with that id's progress. An executor keeps it between
 * batches: for as long as nobody has fenced it, nobody else can have moved the progress.
 */
final class Transactor {
  private static final Map<Map<String, Object>, Transactor> IDLE = new ConcurrentHashMap<>();

  private final Map<String, Object> settings;
  private final String id;
  private final ProgressTopic markers;
  private final Producer<byte[], byte[]> producer;
  private Progress progress = Progress.NONE;

  private Transactor(Map<String, Object> settings, String id, ProgressTopic markers) {
    this.settings = settings;
    this.id = id;
    this.markers = markers;
    this.producer = new KafkaProducer<>(settings);
  }

  /** The caller must {@link #release} or {@link #discard} it. */
  static Transactor take(Map<String, String> kafka, String id, ProgressTopic markers, long batch) {
    Map<String, Object> settings = KafkaClients.transactionalSettings(kafka, id);
    Transactor idle = IDLE.remove(settings);
    if (idle != null && (idle.progress.batch == batch - 1 || idle.isUnfenced())) {
      return idle;
    }
    Transactor fresh = new Transactor(settings, id, markers);
    try {
      fresh.producer.initTransactions();
      fresh.progress = markers.read(id);
      return fresh;
    } catch (RuntimeException e) {
      fresh.discard();
      throw e;
    }
  }

  Producer<byte[], byte[]> producer() {
    return producer;
  }

  Progress progress() {
    return progress;
  }

  /** Commits the open transaction together with its marker. */
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send has.
  void commit(Progress reached) {
    producer.send(markers.marker(id, reached));
    producer.commitTransaction();
    progress = reached;
  }

  void release() {
    Transactor other = IDLE.put(settings, this);
    if (other != null) {
      other.discard();
    }
  }

  /** The id's next producer aborts what this one leaves open. */
  void discard() {
    KafkaClients.abandon(producer);
  }

  /**
   * Another executor may have had the id since, so this writes the last marker again to find out.
   */
  private boolean isUnfenced() {
    try {
      producer.beginTransaction();
      commit(progress);
      return true;
    } catch (KafkaException fenced) {
      discard();
      return false;
    }
  }
}
