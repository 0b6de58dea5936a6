package dev.sluice.engine.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.conf.Encodings;
import dev.sluice.conf.Format;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.formats.json.JsonValueWriter;
import dev.sluice.sinks.hbase.HBaseLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Prints what a trial has written, a JSON object a line. */
final class Report {
  private final JsonGenerator json;
  private final ZoneId zone;

  Report(OutputStream out, ZoneId zone) throws IOException {
    this.json = new JsonFactory().setRootValueSeparator("").createGenerator(out);
    this.zone = zone;
  }

  /** {@code columns} are all that are known of the table, the sink's among them. */
  void table(HBaseLayout sink, Collection<CellColumn> columns, List<Result> rows)
      throws IOException {
    HBaseSinkConf conf = sink.conf();
    for (Result row : rows) {
      start(conf.dest());
      json.writeFieldName("rowkey");
      cell(sink.key(), row.getRow());
      json.writeObjectFieldStart("columns");
      for (CellColumn column : columns) {
        byte[] value = row.getValue(column.family(), column.qualifier());
        if (value != null) {
          json.writeFieldName(
              column.familyName().equals(conf.family())
                  ? new String(column.qualifier(), UTF_8)
                  : column.toString());
          if (isCopiedAsBytes(conf, column)) {
            text(value);
          } else {
            cell(column, value);
          }
        }
      }
      json.writeEndObject();
      end();
    }
  }

  void records(KafkaSinkConf sink, Collection<ProducerRecord<byte[], byte[]>> records)
      throws IOException {
    for (ProducerRecord<byte[], byte[]> record : records) {
      record(record, sink.format() == Format.AVRO ? Format.JSON : sink.format());
    }
  }

  void deadLetters(Collection<ProducerRecord<byte[], byte[]>> letters) throws IOException {
    for (ProducerRecord<byte[], byte[]> letter : letters) {
      record(letter, Format.TEXT);
    }
  }

  void console(String dest, List<String> rows) throws IOException {
    for (String row : rows) {
      start(dest);
      json.writeFieldName("value");
      json.writeRawValue(row);
      end();
    }
  }

  void flush() throws IOException {
    json.flush();
  }

  private void record(ProducerRecord<byte[], byte[]> record, Format format) throws IOException {
    start(record.topic());
    json.writeFieldName("key");
    text(record.key());
    json.writeFieldName("value");
    if (format == Format.JSON && record.value() != null) {
      json.writeRawValue(new String(record.value(), UTF_8));
    } else {
      text(record.value());
    }
    if (record.partition() != null) {
      json.writeNumberField("partition", record.partition());
    }
    if (record.timestamp() != null) {
      json.writeNumberField("timestamp", record.timestamp());
    }
    if (record.headers().iterator().hasNext()) {
      json.writeObjectFieldStart("headers");
      for (Header header : record.headers()) {
        json.writeFieldName(header.key());
        text(header.value());
      }
      json.writeEndObject();
    }
    end();
  }

  private static boolean isCopiedAsBytes(HBaseSinkConf sink, CellColumn column) {
    return column.type().equals(DataTypes.BinaryType)
        && sink.join()
            .filter(join ->
                join.keys().stream()
                    .anyMatch(key ->
                        Encodings.qualified(key.rkey(), sink.family()).equals(column.toString())))
            .isPresent();
  }

  private void cell(CellColumn column, byte[] bytes) throws IOException {
    @Nullable Object[] value = {column.codec().decode(bytes, 0, bytes.length)};
    JsonValueWriter.of(column.type(), zone).write(json, new GenericInternalRow(value), 0);
  }

  /** Bytes that are not UTF-8 are spelled as HBase's shell does. */
  private void text(byte @Nullable [] bytes) throws IOException {
    if (bytes == null) {
      json.writeNull();
    } else {
      String text = new String(bytes, UTF_8);
      json.writeString(
          Arrays.equals(text.getBytes(UTF_8), bytes) ? text : Bytes.toStringBinary(bytes));
    }
  }

  private void start(String dest) throws IOException {
    json.writeStartObject();
    json.writeStringField("dest", dest);
  }

  private void end() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
