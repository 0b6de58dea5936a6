package dev.sluice.bench.orders;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.util.Bytes;

/** The rows that a query must leave after a history: changes applied one by one, in order. */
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
    Tally tally = new Tally(table);
    hbase.forEachRow(
        table,
        row -> {
          Map<String, Object> cells = new TreeMap<>();
          for (Cell cell : row.rawCells()) {
            cells.put(
                Bytes.toString(CellUtil.cloneQualifier(cell)),
                Bytes.toStringBinary(CellUtil.cloneValue(cell)));
          }
          tally.add(
              Bytes.toString(row.getRow()),
              cells,
              value -> Bytes.toStringBinary(Cells.bytes(value)));
        });
    tally.finish();
  }

  /** Likewise for a topic with one JSON record for each row. */
  public void check(KafkaClient kafka, String topic) {
    Tally tally = new Tally(topic);
    kafka.forEachRecord(
        topic,
        record -> {
          ObjectNode row = Json.row(record.value());
          String id = row.remove(Column.ID.label()).asText();
          Map<String, Object> members = new TreeMap<>();
          row.properties().forEach(field -> members.put(field.getKey(), value(field.getValue())));
          tally.add(id, members, value -> value instanceof Number n ? n.doubleValue() : value);
        });
    tally.finish();
  }

  private static Object value(JsonNode node) {
    return node.isNumber() ? node.asDouble() : node.asText();
  }

  /** Ticks off the rows that an output holds. */
  private final class Tally {
    private final String output;
    private final BitSet missing = (BitSet) present.clone();

    Tally(String output) {
      this.output = output;
    }

    /** {@code spelling} turns one of the model's values into what the row would have. */
    void add(String id, Map<String, Object> row, Function<Object, Object> spelling) {
      int number = Order.numberOf(id);
      if (!missing.get(number)) {
        throw new IllegalStateException("%s has a row too many: %s, %s".formatted(output, id, row));
      }
      Map<String, Object> expected = query.values(new Order(number, versions[number]));
      expected.replaceAll((column, value) -> spelling.apply(value));
      if (!row.equals(expected)) {
        throw new IllegalStateException(
            "Row %s of %s is %s, not %s".formatted(id, output, row, expected));
      }
      missing.clear(number);
    }

    void finish() {
      if (!missing.isEmpty()) {
        String first = new Order(missing.nextSetBit(0), 0).id();
        throw new IllegalStateException(
            "%s lacks %d of %d rows, first %s"
                .formatted(output, missing.cardinality(), rows(), first));
      }
    }
  }
}
