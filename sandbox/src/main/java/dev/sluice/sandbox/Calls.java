package dev.sluice.sandbox;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Spares the sandbox's callers the clients' checked exceptions, which they could only pass on. */
public final class Calls {
  private static final Duration PATIENCE = Duration.ofMinutes(4);
  private static final Duration PAUSE = Duration.ofMillis(25);

  private Calls() {}

  interface Action {
    void run() throws Exception;
  }

  static <T> T get(Callable<T> call) {
    try {
      return call.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted", e);
    } catch (Exception e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  static void run(Action action) {
    get(() -> {
      action.run();
      return true;
    });
  }

  public static void await(String what, Callable<Boolean> condition) {
    long start = System.nanoTime();
    while (!get(condition)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException("Gave up waiting for " + what);
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }
}
