package dev.sluice.bench.decode;

import dev.sluice.bench.orders.Column;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.debezium.DebeziumJsonDeserializationSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.util.Collector;

/** Flink's {@code debezium-json} format, for a table of the columns asked for. */
final class FlinkContender implements Contender, Collector<RowData> {
  private final DebeziumJsonDeserializationSchema format;
  private GenericRowData row = new GenericRowData(0);

  FlinkContender(List<Column> columns) throws Exception {
    DataType type =
        TypeConversions.fromLogicalToDataType(
            LogicalTypeParser.parse(
                "ROW<" + Column.declare(columns) + ">", FlinkContender.class.getClassLoader()));
    format =
        new DebeziumJsonDeserializationSchema(
            type, List.of(), TypeInformation.of(RowData.class), false, false, TimestampFormat.SQL);
    format.open(null);
  }

  @Override
  public void decode(byte[] message) throws IOException {
    format.deserialize(message, this);
  }

  @Override
  public Object value(int place) {
    return row.getField(place);
  }

  @Override
  public void collect(RowData decoded) {
    row = (GenericRowData) decoded;
  }

  @Override
  public void close() {}
}
