package dev.sluice.state.store;

import dev.sluice.conf.SluiceException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table that has outgrown the heap: RocksDB, on the executor's own disk. Spark's RocksDB comes
 * first on the class path, so this keeps to calls that every version has.
 */
final class DiskTable implements Table {
  private static final int WRITES_AT_ONCE = 4096;
  private static final Logger LOG = LoggerFactory.getLogger(DiskTable.class);
  private static @Nullable Options shared;

  private final Options options = options();
  private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);

  private final File directory;
  private final RocksDB db;
  private final WriteBatch writes = new WriteBatch();
  private int waiting;

  DiskTable() {
    // Spark keeps this under spark.local.dir, and removes it when the executor ends.
    directory = SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock()._2();
    try {
      db = RocksDB.open(options, directory.getPath());
    } catch (RocksDBException e) {
      throw failure(e);
    }
  }

  private static synchronized Options options() {
    if (shared == null) {
      LOG.info("State has outgrown its share of the heap, and goes on in RocksDB");
      try {
        RocksDB.loadLibrary();
      } catch (LinkageError | RuntimeException e) {
        throw new SluiceException(
            "State has outgrown the heap, and RocksDB cannot be loaded: "
                + e
                + ". Set ROCKSDB_SHAREDLIB_DIR in the executors' environment to a directory that allows execution, or give them more heap.",
            e);
      }
      shared = newOptions();
    }
    return shared;
  }

  private static Options newOptions() {
    // In a large table most reads miss the write buffer. Older versions lack the setter for its
    // filter.
    Properties filter = new Properties();
    filter.setProperty("memtable_whole_key_filtering", "true");
    filter.setProperty("memtable_prefix_bloom_size_ratio", "0.04");
    return new Options(new DBOptions(), ColumnFamilyOptions.getColumnFamilyOptionsFromProps(filter))
        .setCreateIfMissing(true)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setCompressionType(CompressionType.NO_COMPRESSION)
        .setWriteBufferSize(4 << 20)
        .setLevel0FileNumCompactionTrigger(8)
        .setAvoidFlushDuringShutdown(true)
        .setTableFormatConfig(
            new BlockBasedTableConfig()
                .setBlockCache(new LRUCache(32 << 20))
                .setBlockSize(2 << 10)
                .setFilterPolicy(new BloomFilter(10, false)));
  }

  @Override
  public byte @Nullable [] get(Bytes key) {
    try {
      return db.get(key.array());
    } catch (RocksDBException e) {
      throw failure(e);
    }
  }

  @Override
  public void put(Bytes key, byte @Nullable [] value) {
    try {
      if (value == null) {
        writes.delete(key.array());
      } else {
        writes.put(key.array(), value);
      }
    } catch (RocksDBException e) {
      throw failure(e);
    }
    if (++waiting == WRITES_AT_ONCE) {
      flush();
    }
  }

  @Override
  public void flush() {
    try {
      db.write(unlogged, writes);
    } catch (RocksDBException e) {
      throw failure(e);
    }
    writes.clear();
    waiting = 0;
  }

  @Override
  public List<Bytes> timers(Bytes limit) {
    List<Bytes> keys = new ArrayList<>();
    try (RocksIterator entries = db.newIterator()) {
      for (entries.seekToFirst(); entries.isValid(); entries.next()) {
        Bytes key = Bytes.of(entries.key());
        if (Keys.is(Keys.TIMERS, key)) {
          keys.add(key);
        }
        if (key.compareTo(limit) > 0) {
          break;
        }
      }
      entries.status();
    } catch (RocksDBException e) {
      throw failure(e);
    }
    return keys;
  }

  @Override
  public void forEach(ChangeFile.Changes reader) throws IOException {
    try (RocksIterator entries = db.newIterator()) {
      for (entries.seekToFirst(); entries.isValid(); entries.next()) {
        reader.put(Bytes.of(entries.key()), entries.value());
      }
      entries.status();
    } catch (RocksDBException e) {
      throw failure(e);
    }
  }

  @Override
  public long heapBytes() {
    return 0;
  }

  @Override
  public void close() {
    writes.close();
    unlogged.close();
    db.close();
    FileUtil.fullyDelete(directory);
  }

  private UncheckedIOException failure(RocksDBException cause) {
    return new UncheckedIOException(
        "Cannot use the working copy of state in " + directory, new IOException(cause));
  }
}
