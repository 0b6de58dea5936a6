package dev.sluice.sinks.hbase;

import dev.sluice.clients.HBaseRows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hbase.client.Mutation;

/** Keeps a few of one task's requests in flight while the task builds the next. */
final class MutationSender {
  private static final int MAX_IN_FLIGHT = 3;
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder()
              .namingPattern("sluice-hbase-writer-%d")
              .daemon(true)
              .build());

  private final HBaseRows hbase;
  private final String table;
  private final Deque<CompletableFuture<Void>> inFlight = new ArrayDeque<>();

  MutationSender(HBaseRows hbase, String table) {
    this.hbase = hbase;
    this.table = table;
  }

  void send(List<Mutation> mutations) {
    if (!mutations.isEmpty()) {
      awaitAllBut(MAX_IN_FLIGHT - 1);
      inFlight.add(CompletableFuture.runAsync(() -> hbase.mutate(table, mutations), THREADS));
    }
  }

  /** Returns once everything sent has been applied, and throws if anything has not. */
  void await() {
    awaitAllBut(0);
  }

  private void awaitAllBut(int left) {
    while (inFlight.size() > left) {
      try {
        inFlight.remove().join();
      } catch (CompletionException e) {
        ExceptionUtils.rethrow(e.getCause());
      }
    }
  }
}
