package dev.sluice.joins;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.CacheConf;
import dev.sluice.core.Attempt;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that an executor's tasks have fetched already. Without a {@code cache} setting
 * they are kept for one attempt at one batch, so a batch sees everything written before it began.
 */
public final class LookupCache implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long MAX_BATCH_BYTES = Runtime.getRuntime().maxMemory() / 16;
  private static final int ROW_OVERHEAD_BYTES = 150;
  private static final Cache<String, Rows> BY_LOOKUP =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).softValues().build();

  private final String name;
  private final @Nullable CacheConf conf;

  /** {@code name} is the same in every batch of one run, and differs between tables and runs. */
  public LookupCache(String name, Optional<CacheConf> conf) {
    this.name = name;
    this.conf = conf.orElse(null);
  }

  Rows rows(LookupTable table, Attempt attempt) {
    return BY_LOOKUP
        .asMap()
        .compute(
            name + " " + table.identity(),
            (lookup, last) ->
                last != null && (conf != null || last.attempt.equals(attempt.id()))
                    ? last
                    : create(attempt));
  }

  private Rows create(Attempt attempt) {
    if (conf == null) {
      return new Rows(attempt.id(), new ConcurrentHashMap<>(), MAX_BATCH_BYTES);
    }
    Cache<RowKey, UnsafeRow> cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(conf.rows())
            .expireAfterWrite(conf.ttl())
            .build();
    return new Rows(attempt.id(), cache.asMap(), Long.MAX_VALUE);
  }

  /** One lookup's rows. A batch's keeps those that came first, which its hot keys are among. */
  static final class Rows {
    private final UUID attempt;
    private final Map<RowKey, UnsafeRow> rows;
    private final AtomicLong bytesLeft;

    private Rows(UUID attempt, Map<RowKey, UnsafeRow> rows, long maxBytes) {
      this.attempt = attempt;
      this.rows = rows;
      this.bytesLeft = new AtomicLong(maxBytes);
    }

    @Nullable UnsafeRow find(RowKey key) {
      return rows.get(key);
    }

    void offer(RowKey key, UnsafeRow row) {
      if (bytesLeft.addAndGet(-(ROW_OVERHEAD_BYTES + key.bytes().length + row.getSizeInBytes()))
          > 0) {
        rows.put(key, row);
      }
    }
  }
}
