package dev.sluice.bench.orders;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An insert has no before image, and a delete no after image. */
public record Change(@Nullable Order before, @Nullable Order after) {
  public String operation() {
    if (before == null) {
      return "I";
    }
    return after == null ? "D" : "U";
  }

  /** The newest image there is. */
  public Order order() {
    return after == null ? Objects.requireNonNull(before) : after;
  }
}
