package dev.sluice.formats.cdc;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import dev.sluice.formats.json.JsonColumn;
import dev.sluice.formats.json.Span;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;

/** Canal writes binary values as text, one character for each byte. */
final class CanalColumn extends JsonColumn {
  private final boolean binary;

  CanalColumn(StructField column, ZoneId zone, Optional<TimeUnit> epochUnit) {
    super(column, zone, epochUnit);
    binary = ValueKind.of(column.dataType()) == ValueKind.BINARY;
  }

  @Override
  protected void convert(Span value, InternalRow row, int ordinal) {
    if (!binary) {
      super.convert(value, row, ordinal);
      return;
    }
    String text = Utf8.decode(value.bytes(), value.from(), value.to());
    if (!value.isString() || !StandardCharsets.ISO_8859_1.newEncoder().canEncode(text)) {
      throw new Misfit("Canal sends it as text. Declare the column as string");
    }
    row.update(ordinal, text.getBytes(StandardCharsets.ISO_8859_1));
  }
}
