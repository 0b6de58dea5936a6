package dev.sluice.bench.orders;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stream of changes to orders, the same every time. */
public enum History {
  /** No order comes twice. */
  INSERTS,
  /** 20,000 orders are open at a time, and each changes five times. */
  LIFECYCLE,
  /** Few orders are open, and one change in six is a delete, often followed by a new insert. */
  DELETES;

  public void replay(int count, Consumer<Change> action) {
    SplittableRandom random = new SplittableRandom(1);
    @Nullable Order[] open = new Order[this == DELETES ? 500 : 20_000];
    int[] deleted = new int[open.length];
    int orders = 0;
    for (int i = 0; i < count; i++) {
      int slot = random.nextInt(open.length);
      Order before = open[slot];
      Order after;
      if (before == null) {
        boolean returns = deleted[slot] > 0 && random.nextBoolean();
        after = new Order(returns ? deleted[slot] : ++orders, 0);
        deleted[slot] = 0;
      } else if (this == DELETES && random.nextInt(4) == 0) {
        after = null;
        deleted[slot] = before.number();
      } else {
        after = before.next();
      }
      open[slot] = this == INSERTS || after == null || after.isClosed() ? null : after;
      action.accept(new Change(before, after));
    }
  }
}
