package dev.sluice.bench.orders;

import java.util.Map;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;

/** Values as cells of the family {@code f}, in the layouts of HBase's {@code Bytes}. */
public final class Cells {
  private static final byte[] FAMILY = Bytes.toBytes("f");

  private Cells() {}

  public static Put put(String rowKey, Map<String, Object> values) {
    Put put = new Put(Bytes.toBytes(rowKey));
    values.forEach((column, value) -> put.addColumn(FAMILY, Bytes.toBytes(column), bytes(value)));
    return put;
  }

  static byte[] bytes(Object value) {
    if (value instanceof Integer number) {
      return Bytes.toBytes(number.intValue());
    } else if (value instanceof Long number) {
      return Bytes.toBytes(number.longValue());
    } else if (value instanceof Double number) {
      return Bytes.toBytes(number.doubleValue());
    }
    return Bytes.toBytes((String) value);
  }
}
