package dev.sluice.bench.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Column;
import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.SourceFormats;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructType;

/** The decoder that a job's source gets, with its default settings. */
final class SluiceContender implements Contender {
  private final StructType layout;
  private final MessageDecoder decoder;
  private final DecodedRows rows;

  SluiceContender(Format format, List<Column> columns) {
    String text =
        """
        {"name": "decode", "kafka": {"bootstrap.servers": "127.0.0.1:9092"},
         "sources": [{"topic": "orders", %s}],
         "pipelines": [{"sql": "select * from orders", "sinks": [{"type": "Console"}]}]}\
        """
            .formatted(source(format));
    Job job =
        JobFile.load(
            "job.json",
            Map.of(),
            file -> (file.endsWith(".avsc") ? AvroOrders.ORDER.toString() : text).getBytes(UTF_8));
    SourceFormat source = SourceFormats.of(job.sources().get(0), job.timeZone());
    layout = StructType.fromDDL(Column.declare(columns));
    decoder =
        source.decoder(
            columns.stream().map(Column::label).mapToInt(source.schema()::fieldIndex).toArray());
    rows = new DecodedRows(layout);
  }

  @Override
  public void decode(byte[] message) {
    rows.clear();
    decoder.decode(PlainMessage.of(null, message), rows);
  }

  @Override
  public Object value(int place) {
    return rows.row(rows.size() - 1).get(place, layout.apply(place).dataType());
  }

  private static String source(Format format) {
    String columns = "\"columns\": \"" + Column.declare(Column.ALL) + "\", ";
    return switch (format) {
      case AVRO -> "\"format\": \"avro\", \"schema\": \"order.avsc\"";
      case JSON -> columns + "\"format\": \"json\"";
      case DELIMITED -> columns + "\"format\": \"delimited\"";
      case DEBEZIUM -> columns + "\"format\": \"json\", \"cdc\": \"debezium\", \"key\": [\"id\"]";
    };
  }
}
