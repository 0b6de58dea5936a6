package dev.sluice.joins;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.CacheConf;
import dev.sluice.core.Attempt;
import dev.sluice.core.BytesMap;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that an executor's tasks have fetched already. Without a {@code cache} setting
 * they are kept for one attempt at one batch, so a batch sees everything written before it began.
 */
public final class LookupCache implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Cache<String, Rows> BY_LOOKUP =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).softValues().build();

  private final String name;
  private final @Nullable CacheConf conf;

  /** {@code name} is the same in every batch of one run, and differs between tables and runs. */
  public LookupCache(String name, Optional<CacheConf> conf) {
    this.name = name;
    this.conf = conf.orElse(null);
  }

  Optional<CacheConf> conf() {
    return Optional.ofNullable(conf);
  }

  Rows rows(LookupTable table, Attempt attempt) {
    return BY_LOOKUP
        .asMap()
        .compute(
            name + " " + table.identity(),
            (lookup, last) ->
                last != null && last.serves(attempt) ? last : create(lookup, attempt));
  }

  private Rows create(String lookup, Attempt attempt) {
    return conf == null ? new OfOneAttempt(lookup, attempt) : new Expiring(conf);
  }

  /** One lookup's rows, for several threads. */
  interface Rows {
    boolean serves(Attempt attempt);

    @Nullable UnsafeRow find(byte[] key);

    /** The row must not change afterwards. */
    void offer(byte[] key, UnsafeRow row);

    /**
     * Told of the gets about to be sent, it may read the table whole instead. Returns whether it
     * has done so by now, so that their keys are worth finding again.
     */
    default boolean anticipate(int gets, LookupTable table, UnsafeProjection compact) {
      return false;
    }
  }

  /** Keeps the rows that came first, which the batch's hot keys are among. */
  private static final class OfOneAttempt implements Rows {
    private static final long MAX_BYTES =
        Math.min(BytesMap.MAX_BYTES, Runtime.getRuntime().maxMemory() / 16);

    private final UUID attemptId;
    private final BytesMap rows = new BytesMap();
    private final ScanChoice choice;
    private boolean scanned;

    /** Set before the first row is put, so whoever finds a row sees it. */
    private int fields;

    OfOneAttempt(String lookup, Attempt attempt) {
      this.attemptId = attempt.id();
      this.choice = new ScanChoice(lookup, attempt.batch().records(), MAX_BYTES);
    }

    @Override
    public boolean serves(Attempt attempt) {
      return attemptId.equals(attempt.id());
    }

    @Override
    public @Nullable UnsafeRow find(byte[] key) {
      long entry = rows.find(key);
      if (entry == BytesMap.NONE) {
        return null;
      }
      UnsafeRow row = new UnsafeRow(fields);
      row.pointTo(
          rows.page(entry),
          (long) Platform.BYTE_ARRAY_OFFSET + rows.valueStart(entry),
          rows.valueRoom(entry));
      return row;
    }

    @Override
    public synchronized void offer(byte[] key, UnsafeRow row) {
      if (rows.bytes() < MAX_BYTES && rows.find(key) == BytesMap.NONE) {
        fields = row.numFields();
        rows.put(BytesMap.NONE, key, row.getBytes(), row.getSizeInBytes());
      }
    }

    /** Other tasks wait here for a scan, rather than get what it is about to bring. */
    @Override
    public synchronized boolean anticipate(int gets, LookupTable table, UnsafeProjection compact) {
      if (!scanned && choice.prefersScan(table, gets)) {
        scanned = true;
        table.scan((key, row) -> {
          offer(key, compact.apply(row));
          return rows.bytes() < MAX_BYTES;
        });
      }
      return scanned;
    }
  }

  private static final class Expiring implements Rows {
    private final Cache<RowKey, UnsafeRow> rows;

    Expiring(CacheConf conf) {
      rows =
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumSize(conf.rows())
              .expireAfterWrite(conf.ttl())
              .build();
    }

    @Override
    public boolean serves(Attempt attempt) {
      return true;
    }

    @Override
    public @Nullable UnsafeRow find(byte[] key) {
      return rows.getIfPresent(new RowKey(key));
    }

    @Override
    public void offer(byte[] key, UnsafeRow row) {
      rows.put(new RowKey(key), row);
    }
  }
}
