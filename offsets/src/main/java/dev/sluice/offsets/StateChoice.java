package dev.sluice.offsets;

import dev.sluice.conf.SluiceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * Picks the state to go with offsets that are moved by hand: any other would count records twice.
 */
public final class StateChoice {
  private final Move move;
  private final List<Commit> newestFirst;

  StateChoice(Move move, List<Commit> history) {
    this.move = move;
    this.newestFirst = new ArrayList<>(history);
    move.named().ifPresent(newestFirst::add);
    Collections.reverse(newestFirst);
  }

  /** The move, with no state. */
  public Move discard() {
    return move.withState("");
  }

  /** The move, with the state that the job had at those offsets. */
  public Move restore(Predicate<String> isKept) {
    for (Commit commit : newestFirst) {
      if (filled(commit.offsets()).equals(filled(move.to()))
          && (commit.state().isEmpty() || isKept.test(commit.state()))) {
        return move.withState(commit.state());
      }
    }
    if (move.stateBefore().isEmpty()
        && move.named().map(commit -> commit.state().isEmpty()).orElse(true)) {
      return discard();
    }
    String earlier =
        newestFirst.stream()
            .filter(commit -> filled(commit.offsets()).past(filled(move.to())).isEmpty())
            .filter(commit -> !commit.state().isEmpty() && isKept.test(commit.state()))
            .findFirst()
            .map(commit ->
                "Reset to batch:"
                    + commit.batch()
                    + ", the latest before them whose state is kept; or add")
            .orElse("Add");
    throw new SluiceException(
        String.format(
            "The job has state, and none is kept for the offsets %s. %s --discard-state to go on from there with none.",
            move.to(), earlier));
  }

  /** A partition that was added later stands at its beginning. */
  private Offsets filled(Offsets offsets) {
    return move.snapshot().begin().with(move.snapshot().recognize(offsets));
  }
}
