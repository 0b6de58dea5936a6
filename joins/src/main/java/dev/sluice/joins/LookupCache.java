package dev.sluice.joins;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.CacheConf;
import dev.sluice.core.Attempt;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that an executor's tasks have fetched already. Without a {@code cache} setting
 * they are kept for one attempt at one batch, so a batch sees everything written before it began.
 */
public final class LookupCache implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 16;
  private static final int ROW_OVERHEAD_BYTES = 160;
  private static final int VALUE_OVERHEAD_BYTES = 48;
  private static final Cache<String, Generation> BY_LOOKUP =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).softValues().build();

  private final String name;
  private final @Nullable CacheConf conf;

  /** {@code name} is the same in every batch of one run, and differs between tables and runs. */
  public LookupCache(String name, Optional<CacheConf> conf) {
    this.name = name;
    this.conf = conf.orElse(null);
  }

  Cache<RowKey, InternalRow> rows(LookupTable table, Attempt attempt) {
    return BY_LOOKUP
        .asMap()
        .compute(
            name + " " + table.identity(),
            (lookup, last) ->
                last != null && (conf != null || last.attempt.equals(attempt.id()))
                    ? last
                    : new Generation(attempt.id(), create()))
        .rows;
  }

  private Cache<RowKey, InternalRow> create() {
    Caffeine<Object, Object> builder = Caffeine.newBuilder().executor(Runnable::run);
    return conf == null
        ? builder.maximumWeight(MAX_BYTES).weigher(LookupCache::bytes).build()
        : builder.maximumSize(conf.rows()).expireAfterWrite(conf.ttl()).build();
  }

  private static int bytes(RowKey key, InternalRow row) {
    int bytes = ROW_OVERHEAD_BYTES + key.bytes().length;
    for (Object value : ((GenericInternalRow) row).values()) {
      bytes += VALUE_OVERHEAD_BYTES;
      if (value instanceof UTF8String) {
        bytes += ((UTF8String) value).numBytes();
      } else if (value instanceof byte[]) {
        bytes += ((byte[]) value).length;
      }
    }
    return bytes;
  }

  private static final class Generation {
    final UUID attempt;
    final Cache<RowKey, InternalRow> rows;

    Generation(UUID attempt, Cache<RowKey, InternalRow> rows) {
      this.attempt = attempt;
      this.rows = rows;
    }
  }
}
