package dev.sluice.bench.decode;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Column;
import java.util.List;
import org.apache.spark.sql.avro.AvroDataToCatalyst;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CsvToStructs;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;

/** The expressions behind Spark's functions, pruned to the columns asked for. */
final class SparkContender implements Contender {
  private final InternalRow input = new GenericInternalRow(1);
  private final StructType layout;
  private final Expression expression;
  private final boolean takesText;
  private InternalRow row = InternalRow.empty();

  SparkContender(Format format, List<Column> columns) {
    layout = StructType.fromDDL(Column.declare(columns));
    takesText = format != Format.AVRO;
    Expression value =
        new BoundReference(0, takesText ? DataTypes.StringType : DataTypes.BinaryType, true);
    Map<String, String> defaults = Map$.MODULE$.empty();
    Option<String> zone = Option.apply("UTC");
    expression =
        switch (format) {
          case AVRO ->
              new AvroDataToCatalyst(
                  value,
                  AvroOrders.ORDER.toString(),
                  new Map.Map1<>("avroSchema", AvroOrders.orderSchema(columns).toString()));
          case JSON -> new JsonToStructs(layout, defaults, value, zone);
          case DELIMITED ->
              new CsvToStructs(
                  StructType.fromDDL(Column.declare(Column.ALL)),
                  defaults,
                  value,
                  zone,
                  Option.apply(layout));
          case DEBEZIUM -> throw new IllegalArgumentException("Spark has no Debezium format");
        };
  }

  @Override
  public void decode(byte[] message) {
    input.update(0, takesText ? UTF8String.fromBytes(message) : message);
    row = (InternalRow) expression.eval(input);
  }

  @Override
  public Object value(int place) {
    return row.get(place, layout.apply(place).dataType());
  }
}
