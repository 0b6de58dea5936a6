package dev.sluice.sinks.kafka;

import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.OutageException;
import dev.sluice.core.Attempt;
import dev.sluice.core.Batch;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Origins;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Sends what one partition of a source gives in one batch as one transaction, with a progress
 * marker. A redone batch has the same cut, finds the marker, and skips that part.
 */
public final class ExactlyOnceOutput implements KafkaOutput {
  private static final long serialVersionUID = 1L;
  private static final int RECORD_FRAME_BYTES = 100;
  private static final int HEADER_FRAME_BYTES = 10;

  private final Map<String, String> kafka;
  private final String prefix;
  private final ProgressTopic markers;

  /** Every transactional id starts with {@code prefix}. */
  public ExactlyOnceOutput(Map<String, String> kafka, String prefix, String progressTopic) {
    this.kafka = new HashMap<>(kafka);
    this.prefix = prefix;
    this.markers = new ProgressTopic(kafka, progressTopic);
  }

  /**
   * What to grant Write on: the sink's own {@code transactional.id}, else the job's name, and a
   * slash.
   */
  public static String idPrefix(Job job, KafkaSinkConf sink) {
    return sink.kafka().getOrDefault("transactional.id", job.name()) + "/";
  }

  @Override
  public Channel open(Attempt attempt, int origin) {
    Batch batch = attempt.batch();
    String part =
        origin == Origins.NONE
            ? "all"
            : attempt.origins().table(origin) + "/" + Origins.partition(origin);
    long until =
        attempt.origins().range(batch, origin).map(MessageRange::until).orElseGet(batch::sumOfEnds);
    Progress reached = new Progress(batch.number(), until, batch.firstStamp());
    Transactor transactor = Transactor.take(kafka, prefix + "/" + part, markers, batch.number());
    if (transactor.progress().stamp > reached.stamp) {
      transactor.discard();
      throw new OutageException(
          "A later attempt has written to Kafka as " + prefix + "/" + part, null);
    }
    return new Transaction(
        transactor,
        reached,
        Integer.parseInt(kafka.getOrDefault("max.request.size", "1048576").trim()));
  }

  private static final class Transaction extends ProducerChannel {
    private final Transactor transactor;
    private final Progress reached;
    private final int maxBytes;
    private final boolean isRedo;
    private boolean isOpen;

    Transaction(Transactor transactor, Progress reached, int maxBytes) {
      super(transactor.producer());
      this.transactor = transactor;
      this.reached = reached;
      this.maxBytes = maxBytes;
      this.isRedo = transactor.progress().isSameBatch(reached);
    }

    @Override
    public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
      // The producer would fail the whole transaction over this one record.
      if (size(record) > maxBytes) {
        callback.onCompletion(
            null,
            new RecordTooLargeException(
                "It takes about "
                    + size(record)
                    + " bytes, and max.request.size is "
                    + maxBytes
                    + "."));
      } else if (!isRedo) {
        if (!isOpen) {
          isOpen = true;
          transactor.producer().beginTransaction();
        }
        super.send(record, callback);
      }
    }

    @Override
    public void commit() {
      if (isOpen) {
        transactor.commit(reached);
        isOpen = false;
      }
    }

    @Override
    public void close() {
      if (isOpen) {
        transactor.discard();
      } else {
        transactor.release();
      }
    }

    private static long size(ProducerRecord<byte[], byte[]> record) {
      long size = RECORD_FRAME_BYTES + length(record.key()) + length(record.value());
      for (Header header : record.headers()) {
        size += HEADER_FRAME_BYTES + 3L * header.key().length() + length(header.value());
      }
      return size;
    }

    private static long length(byte @Nullable [] bytes) {
      return bytes == null ? 0 : bytes.length;
    }
  }
}
