package dev.sluice.sandbox;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A server or client that is started on first use, once. */
final class Lazy<T> {
  private final Supplier<T> starter;
  private @Nullable T value;

  Lazy(Supplier<T> starter) {
    this.starter = starter;
  }

  synchronized T get() {
    if (value == null) {
      value = starter.get();
    }
    return value;
  }

  synchronized void ifStarted(Consumer<T> action) {
    if (value != null) {
      action.accept(value);
    }
  }
}
