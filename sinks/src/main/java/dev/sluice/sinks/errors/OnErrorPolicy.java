package dev.sluice.sinks.errors;

import dev.sluice.conf.OnError;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Counter;
import dev.sluice.core.Message;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Origins;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does with bad records what one source's or sink's {@code onError} says. */
public final class OnErrorPolicy implements BadRecords.Policy {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(OnErrorPolicy.class);
  private static final int LOGGED_PER_TASK = 10;

  private final OnError.Action action;
  private final String step;
  private final @Nullable DeadLetters deadLetters;

  /** {@code step} completes "Cannot ...", as in "decode" or "write to 'orders'". */
  public OnErrorPolicy(OnError.Action action, String step, @Nullable DeadLetters deadLetters) {
    this.action = action;
    this.step = step;
    this.deadLetters = deadLetters;
  }

  @Override
  public BadRecords open(Attempt attempt) {
    return new Handler(attempt);
  }

  private final class Handler implements BadRecords {
    private final Attempt attempt;
    private DeadLetters.@Nullable Writer writer;
    private int lastOrigin = Origins.NONE;
    private long lastOffset;
    private long rejected;

    Handler(Attempt attempt) {
      this.attempt = attempt;
    }

    @Override
    public void reject(int origin, long offset, @Nullable Message message, String reason) {
      if (origin != Origins.NONE && origin == lastOrigin && offset == lastOffset) {
        return;
      }
      lastOrigin = origin;
      lastOffset = offset;
      Optional<MessageRange> range = attempt.origins().range(attempt.batch(), origin);
      String where =
          range
              .map(found -> describe(found, origin, offset))
              .orElse("a row made from several records");
      if (action == OnError.Action.SKIP) {
        count(Counter.SKIPPED, "Skipped " + where, reason);
      } else if (deadLetters != null && range.isPresent()) {
        if (writer == null) {
          writer = deadLetters.open(attempt);
        }
        Message original = message == null ? range.get().fetch(offset) : message;
        writer.add(
            new BadRecord(
                attempt.origins().topic(origin),
                Origins.partition(origin),
                original,
                step,
                reason));
        count(Counter.DEAD_LETTERS, "Dead letter from " + where, reason);
      } else {
        throw new SluiceException(
            String.format("Cannot %s, at %s: %s%n%s", step, where, reason, remedy(origin, offset)));
      }
    }

    private void count(Counter outcome, String what, String reason) {
      attempt.counters().add(outcome, 1);
      if (rejected++ < LOGGED_PER_TASK) {
        LOG.warn("{}: cannot {}: {}", what, step, reason);
      }
    }

    /** Only a backfill's rows have negative offsets, and they are in no topic. */
    private String describe(MessageRange range, int origin, long offset) {
      if (offset < 0) {
        return range.placeInFile(offset).orElse("");
      }
      return String.format(
              "topic %s, partition %s, offset %s",
              attempt.origins().topic(origin), range.partition(), offset)
          + range.placeInFile(offset).map(place -> " (" + place + ")").orElse("");
    }

    private String remedy(int origin, long offset) {
      if (origin != Origins.NONE && offset < 0) {
        return "To go on without it, set \"onError\" to \"skip\" or to a \"deadLetter\".";
      }
      return origin == Origins.NONE
          ? "There is no one record to keep as a dead letter: mend the query, or set the sink's \"onError\" to \"skip\"."
          : String.format(
              "To go on without it, set \"onError\" to \"skip\" or to a \"deadLetter\", or run once with --skip %s:%s=%s.",
              attempt.origins().topic(origin), Origins.partition(origin), offset);
    }

    @Override
    public void flush() {
      if (writer != null) {
        writer.flush();
      }
    }
  }
}
