package dev.sluice.state;

import dev.sluice.state.store.Chain;
import dev.sluice.state.store.Timers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** One operator's part of a {@link Version}. */
final class OperatorState {
  /** Stays with the state when the query is edited. */
  public String id = "";

  public Layout layout = new Layout();

  /** Everything up to this event time has closed. */
  public long watermark = Watermarks.NONE;

  public List<Chain> buckets = new ArrayList<>();

  static OperatorState empty(Layout layout, int buckets) {
    OperatorState state = new OperatorState();
    state.id = UUID.randomUUID().toString();
    state.layout = layout;
    state.buckets = Collections.nCopies(buckets, new Chain());
    return state;
  }

  OperatorState with(Layout newLayout, long newWatermark, List<Chain> newBuckets) {
    OperatorState state = new OperatorState();
    state.id = id;
    state.layout = newLayout;
    state.watermark = newWatermark;
    state.buckets = newBuckets;
    return state;
  }

  /** The time of its earliest timer. */
  long due() {
    return buckets.stream().mapToLong(chain -> chain.due).min().orElse(Timers.NEVER);
  }
}
