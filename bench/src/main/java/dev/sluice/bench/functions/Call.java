package dev.sluice.bench.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.zip.CRC32;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;

/**
 * One method of {@link Logic}.
 *
 * @param sql a number made from the function, which is {@code #}, and the column {@code id}
 * @param model the same number in plain Java
 * @param asUdf registers the method under a name, as a user of Spark would
 */
record Call(
    String method,
    String types,
    String sql,
    LongUnaryOperator model,
    BiConsumer<UDFRegistration, String> asUdf) {
  static final List<Call> ALL =
      List.of(
          new Call(
              "score",
              "long, int to long",
              "#(id, int(id & 255))",
              id -> Logic.score(id, (int) (id & 255)),
              (udfs, name) ->
                  udfs.register(
                      name, (UDF2<Long, Integer, Long>) Logic::score, DataTypes.LongType)),
          new Call(
              "tail",
              "String, int to String",
              "crc32(#(string(id), 4))",
              id -> checksum(Logic.tail(Long.toString(id), 4)),
              (udfs, name) ->
                  udfs.register(
                      name, (UDF2<String, Integer, String>) Logic::tail, DataTypes.StringType)),
          new Call(
              "cents",
              "BigDecimal to long",
              "#(cast(id as decimal(18,0)))",
              id -> Logic.cents(BigDecimal.valueOf(id)),
              (udfs, name) ->
                  udfs.register(name, (UDF1<BigDecimal, Long>) Logic::cents, DataTypes.LongType)));

  private static long checksum(String text) {
    CRC32 checksum = new CRC32();
    checksum.update(text.getBytes(UTF_8));
    return checksum.getValue();
  }
}
