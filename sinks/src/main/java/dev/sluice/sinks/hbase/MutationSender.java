package dev.sluice.sinks.hbase;

import dev.sluice.clients.HBaseRequests;
import dev.sluice.clients.HBaseRows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.hbase.client.Mutation;

/** Keeps a few of one task's requests in flight while the task builds the next. */
final class MutationSender {
  private final HBaseRows hbase;
  private final String table;
  private final Deque<CompletableFuture<?>> inFlight = new ArrayDeque<>();

  MutationSender(HBaseRows hbase, String table) {
    this.hbase = hbase;
    this.table = table;
  }

  void send(List<Mutation> mutations) {
    if (!mutations.isEmpty()) {
      awaitAllBut(HBaseRequests.MAX_IN_FLIGHT - 1);
      inFlight.add(
          HBaseRequests.start(() -> {
            hbase.mutate(table, mutations);
            return null;
          }));
    }
  }

  /** Returns once everything sent has been applied, and throws if anything has not. */
  void await() {
    awaitAllBut(0);
  }

  private void awaitAllBut(int left) {
    while (inFlight.size() > left) {
      HBaseRequests.await(inFlight.remove());
    }
  }
}
