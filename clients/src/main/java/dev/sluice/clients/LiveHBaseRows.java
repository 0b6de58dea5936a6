package dev.sluice.clients;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** The rows of a real cluster, through this JVM's shared connection. */
public final class LiveHBaseRows implements HBaseRows {
  private static final long serialVersionUID = 1L;

  private final Map<String, String> settings;

  public LiveHBaseRows(Map<String, String> settings) {
    this.settings = new HashMap<>(settings);
  }

  @Override
  public Result[] get(String table, List<Get> gets) {
    return call("read", table, open -> open.get(gets));
  }

  @Override
  @SuppressWarnings("deprecation") // Their successors are not in HBase 1.2.
  public List<Result> history(String table, List<byte[]> rows) {
    List<RowRange> ranges =
        rows.stream().map(row -> new RowRange(row, true, row, true)).collect(Collectors.toList());
    Scan scan = new Scan().setRaw(true).setMaxVersions().setFilter(new MultiRowRangeFilter(ranges));
    scan.setStartRow(rows.get(0));
    byte[] afterLast = Bytes.add(rows.get(rows.size() - 1), new byte[1]);
    if (RowKey.isValid(afterLast)) {
      scan.setStopRow(afterLast);
    }
    List<Result> results = new ArrayList<>();
    scan(table, scan, results::add);
    return results;
  }

  @Override
  public void scan(String table, Scan scan, Predicate<Result> reader) {
    call(
        "read",
        table,
        open -> {
          try (ResultScanner scanner = open.getScanner(scan)) {
            Result row = scanner.next();
            while (row != null && reader.test(row)) {
              row = scanner.next();
            }
          }
          return scan;
        });
  }

  @Override
  public void mutate(String table, List<Mutation> mutations) {
    call(
        "write",
        table,
        open -> {
          // Throws if any one of them has failed.
          open.batch(mutations, new Object[mutations.size()]);
          return mutations;
        });
  }

  @Override
  public int maxCellBytes() {
    int limit =
        HBaseClients.connection(settings)
            .getConfiguration()
            .getInt("hbase.client.keyvalue.maxsize", DEFAULT_MAX_CELL_BYTES);
    return limit > 0 ? limit : Integer.MAX_VALUE;
  }

  private <T> T call(String verb, String table, Call<T> call) {
    try (Table open = HBaseClients.table(settings, table)) {
      return call.on(open);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot " + verb + " HBase table '" + table + "'", portable(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while using HBase table '" + table + "'", e);
    }
  }

  /**
   * A failed batch holds its mutations, so Spark cannot send it to the driver, which must see the
   * cause to tell an outage from a mistake. The gravest of its causes stands in for it.
   */
  private static IOException portable(IOException failure) {
    if (!(failure instanceof RetriesExhaustedWithDetailsException)) {
      return failure;
    }
    List<Throwable> causes = ((RetriesExhaustedWithDetailsException) failure).getCauses();
    return new IOException(
        failure.getMessage(),
        causes.stream()
            .max(Comparator.comparing(DoNotRetryIOException.class::isInstance))
            .orElse(null));
  }

  private interface Call<T> {
    T on(Table table) throws IOException, InterruptedException;
  }
}
