package dev.sluice.state;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Where a column's event time comes from, and so whose watermarks it waits for. Immutable. */
public final class EventTime {
  /** The time at which a batch was cut. It waits for nobody. */
  public static final EventTime PROCESSING = new EventTime();

  final Set<String> sources = new TreeSet<>();

  /** Earlier operators, each with how far the column may lie behind its watermark. */
  final Map<String, Long> operators = new TreeMap<>();

  private EventTime() {}

  public static EventTime ofSource(String table) {
    EventTime time = new EventTime();
    time.sources.add(table);
    return time;
  }

  /** A column of an operator's result, never more than {@code lag} behind its watermark. */
  public static EventTime after(String operator, long lag) {
    EventTime time = new EventTime();
    time.operators.put(operator, lag);
    return time;
  }

  /** Waits for both. */
  public EventTime and(EventTime other) {
    EventTime both = new EventTime();
    for (EventTime time : Arrays.asList(this, other)) {
      both.sources.addAll(time.sources);
      time.operators.forEach((operator, lag) -> both.operators.merge(operator, lag, Math::max));
    }
    return both;
  }

  public boolean isProcessingTime() {
    return sources.isEmpty() && operators.isEmpty();
  }
}
