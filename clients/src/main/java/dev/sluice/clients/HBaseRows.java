package dev.sluice.clients;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;

/**
 * The rows of HBase's tables, as lookups and sinks use them. Sent to executors, and safe for
 * several threads. A call with a list is one round of requests, so callers keep lists short.
 */
public interface HBaseRows extends Serializable {
  int DEFAULT_MAX_CELL_BYTES = 10 << 20;

  /** One result for each get, in their order. */
  Result[] get(String table, List<Get> gets);

  /** Shows rows to the reader, in key order, for as long as it returns true. */
  void scan(String table, Scan scan, Predicate<Result> reader);

  /** Every version and delete marker of those of these rows, which ascend, that have any. */
  List<Result> history(String table, List<byte[]> rows);

  /** Returns only if every mutation was applied. Their order is undefined. */
  void mutate(String table, List<Mutation> mutations);

  /** The most bytes that one cell may take, its key included. */
  int maxCellBytes();
}
