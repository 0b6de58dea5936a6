package dev.sluice.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.Resources;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Message;
import dev.sluice.core.Operation;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Jobs, messages made by Avro's own writer, and rows as plain values. Write JSON with ' for ". */
final class Avros {
  static final String ABSENT = "<absent>";

  private Avros() {}

  static Path sample(String name) {
    Path file = Path.of(System.getProperty("sluice.root"), "..", "shared", "data", name);
    assumeTrue(Files.exists(file), "The sample data is not beside the project");
    return file;
  }

  static String json(String text) {
    return text.replace('\'', '"');
  }

  static String record(String fields) {
    return json("{'type':'record','name':'R','fields':[" + fields + "]}");
  }

  static String oneField(String type) {
    return record("{'name':'f','type':" + type + "}");
  }

  static Schema schema(String text) {
    return new Schema.Parser().setValidateDefaults(false).parse(json(text));
  }

  /** The settings may name {@code schemas} as 0.avsc, 1.avsc and so on. */
  static SourceConf source(String settings, String... schemas) {
    return job("'format':'avro'," + settings, "", schemas).sources().get(0);
  }

  static KafkaSinkConf sink(String settings, String... schemas) {
    Job job = job("'format':'text'", "'format':'avro'," + settings, schemas);
    return (KafkaSinkConf) job.pipelines().get(0).sinks().get(0);
  }

  private static Job job(String source, String sink, String... schemas) {
    String text =
        """
        {'name': 'test', 'kafka': {'bootstrap.servers': 'localhost:1'},
         'sources': [{'topic': 'in', %s}],
         'pipelines': [{'sql': 'select 1', 'sinks': [{'type': 'KafkaWrite', 'dest': 'out', %s}]}]}
        """;
    Resources files =
        location -> {
          String name = Path.of(location).getFileName().toString();
          return name.matches("\\d\\.avsc")
              ? schemas[name.charAt(0) - '0'].getBytes(UTF_8)
              : Files.readAllBytes(Path.of(location));
        };
    return JobFile.parse(json(text.formatted(source, sink)), Map.of(), files);
  }

  static SourceFormat format(String schema) {
    return AvroSourceFormat.of(source("'schema':'0.avsc'", schema), ZoneOffset.UTC);
  }

  static SourceFormat evolving(String writer, String reader) {
    return new AvroSourceFormat(reader, WriterSchemas.only(writer), ZoneOffset.UTC);
  }

  static byte[] encode(Schema schema, Object datum) {
    var bytes = new ByteArrayOutputStream();
    try {
      var encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
      new GenericDatumWriter<>(schema).write(datum, encoder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** From Avro's JSON encoding. */
  static byte[] encode(String schemaText, String value) {
    Schema schema = schema(schemaText);
    try {
      var decoder = DecoderFactory.get().jsonDecoder(schema, json(value));
      return encode(schema, new GenericDatumReader<>(schema).read(null, decoder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Object decode(Schema writer, Schema reader, byte[] bytes) throws IOException {
    return new GenericDatumReader<>(writer, reader)
        .read(null, DecoderFactory.get().binaryDecoder(bytes, null));
  }

  static byte[] confluent(int id, byte[] body) {
    return ByteBuffer.allocate(5 + body.length).put((byte) 0).putInt(id).put(body).array();
  }

  static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  static int[] all(SourceFormat format) {
    return IntStream.range(0, format.schema().size()).toArray();
  }

  static Map<String, Object> row(SourceFormat format, byte[] value) {
    return rows(format, List.of(PlainMessage.of(null, value))).get(0);
  }

  static List<Map<String, Object>> rows(SourceFormat format, List<? extends Message> messages) {
    return rows(format, all(format), messages);
  }

  /** Uses one decoder and one set of rows throughout, as a task does. */
  static List<Map<String, Object>> rows(
      SourceFormat format, int[] columns, List<? extends Message> messages) {
    StructField[] schema = format.schema().fields();
    StructField[] fields =
        Arrays.stream(columns).mapToObj(i -> schema[i]).toArray(StructField[]::new);
    var decoder = format.decoder(columns);
    var rows = new DecodedRows(new StructType(fields));
    List<Map<String, Object>> found = new ArrayList<>();
    for (Message message : messages) {
      rows.clear();
      decoder.decode(message, rows);
      for (int r = 0; r < rows.size(); r++) {
        Map<String, Object> row = new LinkedHashMap<>();
        if (rows.operation(r) != Operation.EVENT) {
          row.put("op", rows.operation(r));
        }
        row.putAll(struct(rows.row(r), fields));
        rows.absent(r).stream().forEach(column -> row.put(schema[column].name(), ABSENT));
        found.add(row);
      }
    }
    return found;
  }

  private static Map<String, Object> struct(InternalRow row, StructField[] fields) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (int i = 0; i < fields.length; i++) {
      DataType type = fields[i].dataType();
      values.put(fields[i].name(), row.isNullAt(i) ? null : plain(row.get(i, type), type));
    }
    return values;
  }

  private static List<Object> list(ArrayData items, DataType type) {
    return IntStream.range(0, items.numElements())
        .mapToObj(i -> items.isNullAt(i) ? null : plain(items.get(i, type), type))
        .toList();
  }

  private static Object plain(Object value, DataType type) {
    return switch (type.typeName()) {
      case "struct" -> struct((InternalRow) value, ((StructType) type).fields());
      case "array" -> list((ArrayData) value, ((ArrayType) type).elementType());
      case "map" -> map((MapData) value, (MapType) type);
      case "string" -> value.toString();
      case "binary" -> "0x" + HexFormat.of().formatHex((byte[]) value);
      case "date" -> LocalDate.ofEpochDay((Integer) value);
      case "timestamp" -> Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
      default -> value instanceof Decimal decimal ? decimal.toJavaBigDecimal() : value;
    };
  }

  private static Map<Object, Object> map(MapData entries, MapType type) {
    List<Object> keys = list(entries.keyArray(), type.keyType());
    List<Object> values = list(entries.valueArray(), type.valueType());
    Map<Object, Object> map = new LinkedHashMap<>();
    IntStream.range(0, keys.size()).forEach(i -> map.put(keys.get(i), values.get(i)));
    return map;
  }
}
