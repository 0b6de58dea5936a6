package dev.sluice.sinks.errors;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Counter;
import dev.sluice.core.Message;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Origins;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the records that came too late for one operator, and keeps them as dead letters. */
public final class LateRecords implements BadRecords.Policy {
  private static final long serialVersionUID = 1L;

  /** For more than these, one pass over the range is quicker than fetching each. */
  private static final int FETCHED_SINGLY = 4;

  private final String step;
  private final Map<Integer, DeadLetters> places;

  /** {@code places} is by source, and leaves out those whose late records are dropped. */
  public LateRecords(String step, Map<Integer, DeadLetters> places) {
    this.step = step;
    this.places = new HashMap<>(places);
  }

  @Override
  public BadRecords open(Attempt attempt) {
    Map<Integer, NavigableMap<Long, String>> late = new HashMap<>();
    return new BadRecords() {
      @Override
      public void reject(int origin, long offset, @Nullable Message message, String reason) {
        late.computeIfAbsent(origin, unused -> new TreeMap<>()).put(offset, reason);
      }

      @Override
      public void flush() {
        late.forEach((origin, reasons) -> keep(attempt, origin, reasons));
        late.clear();
      }
    };
  }

  private void keep(Attempt attempt, int origin, NavigableMap<Long, String> reasons) {
    attempt.counters().add(Counter.LATE, reasons.size());
    DeadLetters place = places.get(Origins.source(origin));
    MessageRange range = attempt.origins().range(attempt.batch(), origin).orElse(null);
    if (place == null || range == null) {
      return;
    }
    DeadLetters.Writer writer = place.forSteadyUse().open(attempt);
    Consumer<Message> add =
        message -> {
          String reason = reasons.get(message.offset());
          if (reason != null) {
            String topic = attempt.origins().topic(origin);
            writer.add(new BadRecord(topic, range.partition(), message, step, reason));
          }
        };
    // A backfill's rows have negative offsets, and lie in several ranges of the one partition.
    if (reasons.size() <= FETCHED_SINGLY || reasons.firstKey() < 0) {
      reasons.keySet().forEach(offset -> add.accept(range.fetch(offset)));
    } else {
      try (MessageRange.Reader reader = range.open()) {
        for (Message next = reader.next();
            next != null && next.offset() <= reasons.lastKey();
            next = reader.next()) {
          add.accept(next);
        }
      }
    }
    writer.flush();
  }
}
