package dev.sluice.bench.orders;

import dev.sluice.sandbox.HBaseClient;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** The table that a query must leave after a history: changes applied one by one, in order. */
public final class TableModel {
  private final Query query;
  private final BitSet present = new BitSet();
  private final byte[] versions;

  public TableModel(History history, int records, Query query) {
    this.query = query;
    versions = new byte[records + 1];
    history.replay(
        records,
        change -> {
          Order order = change.order();
          present.set(order.number(), change.after() != null && query.keeps(order));
          versions[order.number()] = (byte) order.version();
        });
  }

  public int rows() {
    return present.cardinality();
  }

  /** Compares every cell of every row, and throws at the first difference. */
  public void check(HBaseClient hbase, String table) {
    BitSet missing = (BitSet) present.clone();
    hbase.forEachRow(
        table,
        row -> {
          String id = Bytes.toString(row.getRow());
          int number = Order.numberOf(id);
          Map<String, String> expected =
              present.get(number) ? query.cells(new Order(number, versions[number])) : Map.of();
          if (!cells(row).equals(expected)) {
            throw new IllegalStateException(
                "Row %s of %s is %s, not %s".formatted(id, table, cells(row), expected));
          }
          missing.clear(number);
        });
    if (!missing.isEmpty()) {
      String first = new Order(missing.nextSetBit(0), 0).id();
      throw new IllegalStateException(
          "%s lacks %d of %d rows, first %s"
              .formatted(table, missing.cardinality(), rows(), first));
    }
  }

  private static Map<String, String> cells(Result row) {
    Map<String, String> cells = new TreeMap<>();
    for (Cell cell : row.rawCells()) {
      cells.put(
          Bytes.toString(CellUtil.cloneQualifier(cell)),
          Bytes.toStringBinary(CellUtil.cloneValue(cell)));
    }
    return cells;
  }
}
