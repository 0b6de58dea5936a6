package dev.sluice.sinks.hbase;

import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.formats.cells.CellColumn;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.jspecify.annotations.Nullable;

/**
 * Builds at most one delete and one put for a row. Every cell and marker has its own timestamp, so
 * the order in which HBase applies the two does not matter.
 */
final class RowMutations {
  private final HBaseSinkConf conf;
  private final byte[] row;
  private @Nullable Put put;
  private @Nullable Delete delete;

  RowMutations(HBaseSinkConf conf, byte[] row) {
    this.conf = conf;
    this.row = row;
  }

  void put(CellColumn column, long stamp, byte[] value) {
    if (put == null) {
      put = new Put(row);
    }
    put.addColumn(column.family(), column.qualifier(), stamp, value);
  }

  /** Removes every version up to the stamp. */
  void clear(CellColumn column, long stamp) {
    if (delete == null) {
      delete = new Delete(row);
    }
    delete.addColumns(column.family(), column.qualifier(), stamp);
  }

  /** A delete of every family, which HBase takes only as a mutation of its own. */
  static Delete wholeRow(byte[] row, long stamp) {
    return new Delete(row, stamp);
  }

  void addTo(List<Mutation> mutations) {
    if (delete != null) {
      mutations.add(delete);
    }
    if (put != null) {
      if (conf.ttl().isPresent()) {
        put.setTTL(conf.ttl().get().toMillis());
      }
      mutations.add(put);
    }
  }
}
