package dev.sluice.engine.trial;

import dev.sluice.clients.HBaseRows;
import dev.sluice.clients.RowKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;

/** Tables in memory, with HBase's rules for versions and delete markers. */
@SuppressWarnings("deprecation") // The successors are not in HBase 1.
final class MemoryHBase extends Shared implements HBaseRows {
  private static final long serialVersionUID = 1L;

  /** Each row's cells and markers, the last to arrive first. */
  private final transient Map<String, SortedMap<RowKey, List<Cell>>> tables = new HashMap<>();

  @Override
  public synchronized Result[] get(String table, List<Get> gets) {
    return gets.stream()
        .map(get -> answer(get, visible(cells(table, get.getRow()))))
        .toArray(Result[]::new);
  }

  /** Shows whole rows as they now are, whatever the scan asks for. */
  @Override
  public void scan(String table, Scan scan, Predicate<Result> reader) {
    for (Result row : rows(table)) {
      if (!reader.test(row)) {
        return;
      }
    }
  }

  @Override
  public synchronized List<Result> history(String table, List<byte[]> rows) {
    return rows.stream()
        .map(row -> Result.create(cells(table, row)))
        .filter(result -> !result.isEmpty())
        .collect(Collectors.toList());
  }

  @Override
  public synchronized void mutate(String table, List<Mutation> mutations) {
    for (Mutation mutation : mutations) {
      List<Cell> row =
          table(table).computeIfAbsent(new RowKey(mutation.getRow()), key -> new ArrayList<>());
      if (mutation.isEmpty()) {
        long stamp = mutation.getTimeStamp();
        for (Cell cell : new ArrayList<>(row)) {
          row.add(
              0,
              new KeyValue(
                  mutation.getRow(),
                  CellUtil.cloneFamily(cell),
                  null,
                  stamp,
                  KeyValue.Type.DeleteFamily));
        }
      }
      mutation.getFamilyCellMap().values().forEach(cells -> row.addAll(0, cells));
    }
  }

  @Override
  public int maxCellBytes() {
    return DEFAULT_MAX_CELL_BYTES;
  }

  /** The rows that have a cell, in key order. */
  synchronized List<Result> rows(String table) {
    return table(table).values().stream()
        .map(row -> Result.create(visible(row)))
        .filter(row -> !row.isEmpty())
        .collect(Collectors.toList());
  }

  private SortedMap<RowKey, List<Cell>> table(String name) {
    return tables.computeIfAbsent(name, unused -> new TreeMap<>());
  }

  private List<Cell> cells(String table, byte[] row) {
    return table(table).getOrDefault(new RowKey(row), Collections.emptyList());
  }

  /**
   * The newest cell of each column that no marker hides. HBase's order puts markers before what
   * they hide.
   */
  private static List<Cell> visible(List<Cell> row) {
    List<Cell> sorted = new ArrayList<>(row);
    sorted.sort(KeyValue.COMPARATOR);
    List<Cell> visible = new ArrayList<>();
    Map<byte[], Long> familyMarkers = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    Cell previous = null;
    for (Cell cell : sorted) {
      byte[] family = CellUtil.cloneFamily(cell);
      if (CellUtil.isDeleteFamily(cell)) {
        familyMarkers.merge(family, cell.getTimestamp(), Math::max);
        continue;
      }
      boolean isNewest = previous == null || !CellUtil.matchingColumn(previous, cell);
      if (isNewest
          && !CellUtil.isDelete(cell)
          && cell.getTimestamp() > familyMarkers.getOrDefault(family, -1L)) {
        visible.add(cell);
      }
      previous = cell;
    }
    return visible;
  }

  private static Result answer(Get get, List<Cell> row) {
    if (get.hasFamilies()) {
      row.removeIf(cell -> {
        NavigableSet<byte[]> wanted = get.getFamilyMap().get(CellUtil.cloneFamily(cell));
        return wanted == null || !wanted.contains(CellUtil.cloneQualifier(cell));
      });
    }
    return get.isCheckExistenceOnly()
        ? Result.create(Collections.emptyList(), !row.isEmpty())
        : Result.create(row);
  }
}
