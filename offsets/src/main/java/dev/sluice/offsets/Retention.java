package dev.sluice.offsets;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;

/** How long a store keeps its history, and when it next clears out what is older. */
final class Retention {
  private static final Duration SWEEP_EVERY = Duration.ofMinutes(10);

  private final Duration keep;
  private Instant nextSweep = Instant.MIN;

  Retention(Duration keep) {
    this.keep = keep;
  }

  /** A number as text that sorts as the number does. */
  static String sortable(long number) {
    return String.format(Locale.ROOT, "%019d", number);
  }

  /** The time before which history may go, if a sweep is due. */
  Optional<Instant> sweepDue(Instant now) {
    if (now.isBefore(nextSweep)) {
      return Optional.empty();
    }
    nextSweep = now.plus(SWEEP_EVERY);
    return Optional.of(now.minus(keep));
  }

  /** The newest commit and those young enough, once each and in order, swept or not. */
  List<Commit> kept(List<Commit> stored) {
    TreeMap<Long, Commit> commits = new TreeMap<>();
    stored.forEach(commit -> commits.put(commit.batch(), commit));
    Instant cutoff = Instant.now().minus(keep);
    return commits.values().stream()
        .filter(commit -> commit.batch() == commits.lastKey() || commit.time().isAfter(cutoff))
        .collect(toList());
  }
}
