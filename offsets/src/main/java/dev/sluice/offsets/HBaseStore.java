package dev.sluice.offsets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.clients.HBaseClients;
import dev.sluice.conf.OffsetsConf;
import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.ColumnPrefixFilter;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code hbase} store: one row per job, so that a single conditional put writes the record and
 * its history entry together.
 */
final class HBaseStore implements OffsetStore {
  private static final byte[] FAMILY = OffsetsConf.FAMILY.getBytes(UTF_8);
  private static final byte[] RECORD = "record".getBytes(UTF_8);
  private static final byte[] TOKEN = "token".getBytes(UTF_8);
  private static final String HISTORY = "batch-";

  private final Map<String, String> hbase;
  private final String table;
  private final String job;
  private final byte[] row;
  private final Retention retention;

  HBaseStore(Map<String, String> hbase, String table, String job, Duration keep) {
    this.hbase = hbase;
    this.table = table;
    this.job = job;
    this.row = job.getBytes(UTF_8);
    this.retention = new Retention(keep);
  }

  @Override
  public Optional<CommitRecord> read() {
    Result result = call(open -> open.get(new Get(row).addColumn(FAMILY, RECORD)));
    return Optional.ofNullable(result.getValue(FAMILY, RECORD))
        .map(bytes -> RecordJson.record(bytes, toString()));
  }

  @Override
  @SuppressWarnings("deprecation") // checkAndPut is the one form that HBase 1 and 2 share.
  public boolean replace(@Nullable CommitRecord expected, CommitRecord next) {
    Put put = new Put(row);
    put.addColumn(FAMILY, TOKEN, token(next));
    put.addColumn(FAMILY, RECORD, RecordJson.toJson(next).toString().getBytes(UTF_8));
    Commit commit = next.commit();
    if (expected == null || expected.commit().batch() != commit.batch()) {
      put.addColumn(
          FAMILY, qualifier(commit), RecordJson.toJson(commit).toString().getBytes(UTF_8));
    }
    byte[] token = expected == null ? null : token(expected);
    boolean replaced = call(open -> open.checkAndPut(row, FAMILY, TOKEN, token, put));
    if (replaced) {
      retention.sweepDue(next.lease().time()).ifPresent(cutoff -> forgetBefore(cutoff, commit));
    }
    return replaced;
  }

  @Override
  public List<Commit> history() {
    List<Commit> commits = new ArrayList<>();
    scanHistory(
        Long.MAX_VALUE,
        cell -> commits.add(RecordJson.commit(CellUtil.cloneValue(cell), toString())));
    return retention.kept(commits);
  }

  private void forgetBefore(Instant cutoff, Commit present) {
    Delete delete = new Delete(row);
    scanHistory(
        Math.max(0, cutoff.toEpochMilli()),
        cell -> {
          if (!CellUtil.matchingQualifier(cell, qualifier(present))) {
            delete.addColumns(FAMILY, CellUtil.cloneQualifier(cell), cell.getTimestamp());
          }
        });
    // A delete with no columns would take the whole row.
    if (!delete.isEmpty()) {
      call(open -> {
        open.delete(delete);
        return delete;
      });
    }
  }

  private void scanHistory(long writtenBefore, Consumer<Cell> visitor) {
    call(open -> {
      Get entries = new Get(row).addFamily(FAMILY).setTimeRange(0, writtenBefore);
      entries.setFilter(new ColumnPrefixFilter(HISTORY.getBytes(UTF_8)));
      try (ResultScanner scanner = open.getScanner(new Scan(entries).setBatch(1000))) {
        for (Result part = scanner.next(); part != null; part = scanner.next()) {
          part.listCells().forEach(visitor);
        }
      }
      return entries;
    });
  }

  private static byte[] qualifier(Commit commit) {
    return (HISTORY + Retention.sortable(commit.batch())).getBytes(UTF_8);
  }

  private static byte[] token(CommitRecord record) {
    return record.lease().token().getBytes(UTF_8);
  }

  private <T> T call(TableCall<T> call) {
    try (Table open = HBaseClients.table(hbase, table)) {
      return call.on(open);
    } catch (TableNotFoundException e) {
      throw missing("does not exist", "create", e);
    } catch (NoSuchColumnFamilyException e) {
      throw missing("has no family '" + OffsetsConf.FAMILY + "'", "alter", e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot use " + this, e);
    }
  }

  private SluiceException missing(String problem, String command, IOException cause) {
    return new SluiceException(
        String.format(
            "The HBase table '%s' of 'offsets.table' %s. In the HBase shell, run: %s '%s', '%s'",
            table, problem, command, table, OffsetsConf.FAMILY),
        cause);
  }

  @Override
  public String toString() {
    return "row '" + job + "' of HBase table '" + table + "'";
  }

  private interface TableCall<T> {
    T on(Table table) throws IOException;
  }
}
