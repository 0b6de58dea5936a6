package dev.sluice.formats.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values that {@link Fields} found in one object. Reused. */
public final class Found {
  private final Span[] spans;
  private final boolean[] exact;

  public Found(int size) {
    spans = new Span[size];
    exact = new boolean[size];
    Arrays.setAll(spans, i -> new Span());
  }

  public Span span(int index) {
    return spans[index];
  }

  public void clear() {
    for (Span span : spans) {
      span.clear();
    }
    Arrays.fill(exact, false);
  }

  /** Whether no later member could change these spans. */
  boolean hasExactly(int[] indexes) {
    for (int index : indexes) {
      if (!exact[index]) {
        return false;
      }
    }
    return true;
  }

  /** The span to fill, unless a better match has filled it. */
  @Nullable Span claim(int index, boolean exactMatch) {
    if (exact[index] && !exactMatch) {
      return null;
    }
    exact[index] = exactMatch;
    return spans[index];
  }
}
