package dev.sluice.bench.orders;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.util.Bytes;

/** What a job makes of an order. */
public enum Query {
  /** Four of its columns, and two of its customer's. */
  LOOKUP,
  /** Four of its columns, for one order in a thousand. */
  FILTER;

  /** The order's own columns that become cells. */
  public static final List<Column> WRITTEN =
      List.of(Column.STATUS, Column.QUANTITY, Column.AMOUNT, Column.UPDATED_AT);

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean keeps(Order order) {
    return this == LOOKUP || order.quantity() == Order.RARE_QUANTITY;
  }

  /** The cells by qualifier, spelled as HBase's shell does. */
  Map<String, String> cells(Order order) {
    Map<String, String> cells = new TreeMap<>();
    WRITTEN.forEach(column -> cells.put(column.label(), spell(column.of(order))));
    if (this == LOOKUP) {
      cells.put("name", spell(order.customer().name()));
      cells.put("tier", spell(order.customer().tier()));
    }
    return cells;
  }

  private static String spell(Object value) {
    if (value instanceof Integer number) {
      return Bytes.toStringBinary(Bytes.toBytes(number.intValue()));
    } else if (value instanceof Long number) {
      return Bytes.toStringBinary(Bytes.toBytes(number.longValue()));
    } else if (value instanceof Double number) {
      return Bytes.toStringBinary(Bytes.toBytes(number.doubleValue()));
    }
    return (String) value;
  }
}
