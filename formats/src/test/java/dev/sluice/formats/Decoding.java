package dev.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.conf.JobFile;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Message;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * One decoder, kept across messages as a task keeps it. JSON is written with ' for ". A row is
 * shown as "UPDATE 1|null|?", where ? is an absent column.
 */
public final class Decoding {
  private final SourceFormat format;
  private final int[] columns;
  private final MessageDecoder decoder;
  private final DecodedRows rows;

  private Decoding(SourceFormat format, int[] columns) {
    this.format = format;
    this.columns = columns;
    this.decoder = SerializationUtils.roundtrip(format).decoder(columns);
    this.rows =
        new DecodedRows(
            new StructType(
                Arrays.stream(columns)
                    .mapToObj(format.schema()::apply)
                    .toArray(StructField[]::new)));
  }

  public static Decoding of(String settings) {
    return of(settings, ZoneOffset.UTC);
  }

  public static Decoding of(String settings, ZoneId zone) {
    SourceFormat format = SourceFormats.of(source(settings), zone);
    return new Decoding(format, IntStream.range(0, format.schema().size()).toArray());
  }

  public static SourceConf source(String settings) {
    String job =
        "{'name': 'j', 'kafka': {'bootstrap.servers': 'localhost:1'}, 'sources': [{'topic': 't', %s}],"
            + " 'pipelines': [{'sql': 'select * from t', 'sinks': [{'type': 'Console'}]}]}";
    return JobFile.parse(job.formatted(settings).replace('\'', '"')).sources().get(0);
  }

  public static PlainMessage message(String key, String value) {
    return PlainMessage.of(bytes(key), bytes(value));
  }

  private static byte[] bytes(String json) {
    return json == null ? null : json.replace('\'', '"').getBytes(UTF_8);
  }

  public Decoding only(int... wanted) {
    return new Decoding(format, wanted);
  }

  public SourceFormat format() {
    return format;
  }

  public List<String> rows(Message message) {
    rows.clear();
    decoder.decode(message, rows);
    return show(rows, format.schema(), columns);
  }

  public List<String> rows(String key, String value) {
    return rows(message(key, value));
  }

  public List<String> rows(String value) {
    return rows(null, value);
  }

  /** Why the message is a bad record; null if it is not one. */
  public String refusal(Message message) {
    BadRecordException e = catchThrowableOfType(BadRecordException.class, () -> rows(message));
    return e == null ? null : e.getMessage();
  }

  public String refusal(String value) {
    return refusal(message(null, value));
  }

  static List<String> show(DecodedRows rows, StructType schema, int[] columns) {
    return IntStream.range(0, rows.size())
        .mapToObj(row ->
            rows.operation(row)
                + " "
                + join(
                    columns.length,
                    "|",
                    i -> {
                      DataType type = schema.apply(columns[i]).dataType();
                      Object value = rows.row(row).get(i, type);
                      return value == null && rows.absent(row).get(columns[i])
                          ? "?"
                          : show(value, type);
                    }))
        .toList();
  }

  public static String show(Object value, DataType type) {
    if (value instanceof InternalRow row) {
      StructType struct = (StructType) type;
      return "{"
          + join(
              struct.size(),
              ",",
              i -> show(row.get(i, struct.apply(i).dataType()), struct.apply(i).dataType()))
          + "}";
    }
    if (value instanceof ArrayData array) {
      DataType element = ((ArrayType) type).elementType();
      return "[" + join(array.numElements(), ",", i -> show(array.get(i, element), element)) + "]";
    }
    if (value instanceof MapData map) {
      return show(map.keyArray(), ArrayType.apply(((MapType) type).keyType()))
          + "="
          + show(map.valueArray(), ArrayType.apply(((MapType) type).valueType()));
    }
    return value == null
        ? "null"
        : switch (ValueKind.of(type)) {
          case BINARY -> HexFormat.of().formatHex((byte[]) value);
          case DECIMAL -> ((Decimal) value).toJavaBigDecimal().toPlainString();
          case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
          case TIMESTAMP, LOCAL_TIMESTAMP ->
              Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).toString();
          default -> value.toString();
        };
  }

  private static String join(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }
}
