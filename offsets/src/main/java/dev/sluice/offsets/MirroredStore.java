package dev.sluice.offsets;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies a store's records to the job's own consumer group, so that Kafka's lag tools see the job.
 * The copy is a courtesy: it never fails a batch, and one refusal ends it.
 */
final class MirroredStore implements OffsetStore {
  private static final Logger LOG = LoggerFactory.getLogger(MirroredStore.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PAUSE = Duration.ofSeconds(30);

  private final OffsetStore store;
  private final GroupStore group;
  private boolean refused;
  private Instant pausedUntil = Instant.MIN;

  MirroredStore(OffsetStore store, GroupStore group) {
    this.store = store;
    this.group = group;
  }

  @Override
  public Optional<CommitRecord> read() {
    return store.read();
  }

  @Override
  public boolean replace(@Nullable CommitRecord expected, CommitRecord next) {
    boolean replaced = store.replace(expected, next);
    boolean isLast = !next.lease().running();
    if (replaced && !refused && (isLast || Instant.now().isAfter(pausedUntil))) {
      mirror(next);
    }
    return replaced;
  }

  private void mirror(CommitRecord record) {
    try {
      group.commit(record, TIMEOUT);
    } catch (SluiceException | AuthorizationException e) {
      stopMirroring(e);
    } catch (OutageException | KafkaException e) {
      pausedUntil = Instant.now().plus(PAUSE);
      LOG.info("Cannot mirror offsets to {} for now: {}", group, e.getMessage());
    }
  }

  @Override
  public Optional<CommitRecord> besideInGroup() {
    try {
      return refused ? Optional.empty() : group.read();
    } catch (SluiceException e) {
      stopMirroring(e);
      return Optional.empty();
    }
  }

  private void stopMirroring(RuntimeException refusal) {
    refused = true;
    LOG.info(
        "Offsets are kept in {} only: {} {}, so Kafka's lag tools will not see this job",
        store,
        group,
        refusal instanceof AuthorizationException
                || refusal.getCause() instanceof AuthorizationException
            ? "is not granted to the job"
            : "is in use by another consumer");
  }

  @Override
  public List<Commit> history() {
    return store.history();
  }

  @Override
  public void close() {
    group.close();
    store.close();
  }

  @Override
  public String toString() {
    return store.toString();
  }
}
