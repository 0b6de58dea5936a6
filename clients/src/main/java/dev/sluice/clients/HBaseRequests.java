package dev.sluice.clients;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Lets a task go on working while HBase answers. The client that every version has blocks. */
public final class HBaseRequests {
  /** How many requests one lookup or sink of one task keeps under way. */
  public static final int MAX_IN_FLIGHT = 3;

  /** For connections too: HBase's own pool grows to 256 threads, however many are idle. */
  static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("sluice-hbase-%d").daemon(true).build());

  private HBaseRequests() {}

  public static <T> CompletableFuture<T> start(Supplier<T> request) {
    return CompletableFuture.supplyAsync(request, THREADS);
  }

  /** The answer, or the very failure that the request met. */
  public static <T> T await(CompletableFuture<T> request) {
    try {
      return request.join();
    } catch (CompletionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    }
  }
}
