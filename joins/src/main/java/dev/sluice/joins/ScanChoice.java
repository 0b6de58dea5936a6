package dev.sluice.joins;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.clients.HBaseRequests;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Decides when one scan of a small table should replace the rest of an attempt's gets. HBase walks
 * half a block for each get, so reading a table whole costs less than getting a tenth of its rows.
 * The scan comes once the gets have cost as much as it will, so a wrong choice at most doubles the
 * work.
 */
final class ScanChoice {
  private static final long MAX_TABLE_BYTES = 32 << 20;
  private static final long SCANNED_BYTES_PER_GET = 2 << 10;

  private static final long LEAST_GETS = 2_000;

  /** A rare scan runs on cold code, and would stall a job of small batches for seconds. */
  private static final long LEAST_RECORDS = 20_000;

  private static final Cache<String, CompletableFuture<Long>> TABLE_BYTES =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(10)).build();

  private final String lookup;
  private final long batchRecords;
  private final long maxBytes;
  private long gets;

  ScanChoice(String lookup, long batchRecords, long cacheBytes) {
    this.lookup = lookup;
    this.batchRecords = batchRecords;
    this.maxBytes = Math.min(MAX_TABLE_BYTES, cacheBytes / 2);
  }

  /** Told of the gets about to be sent. */
  boolean prefersScan(LookupTable table, int moreGets) {
    gets += moreGets;
    if (batchRecords < LEAST_RECORDS || gets < LEAST_GETS || table.columns().isEmpty()) {
      return false;
    }
    long bytes = TABLE_BYTES.get(lookup, unused -> measure(table)).getNow(Long.MAX_VALUE);
    return bytes <= maxBytes && bytes <= gets * SCANNED_BYTES_PER_GET;
  }

  /** In the background. A table that cannot be measured is left to gets, which report faults. */
  private CompletableFuture<Long> measure(LookupTable table) {
    return HBaseRequests.start(() -> table.storedBytes(maxBytes))
        .exceptionally(failure -> Long.MAX_VALUE);
  }
}
