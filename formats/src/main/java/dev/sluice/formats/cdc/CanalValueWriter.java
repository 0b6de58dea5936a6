package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.formats.TextPrinter;
import dev.sluice.formats.ValueKind;
import dev.sluice.formats.json.JsonValueWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** Canal has every value as a string, and binary as one character for each byte. */
final class CanalValueWriter extends JsonValueWriter {
  private static final long serialVersionUID = 1L;

  private final boolean binary;
  private final TextPrinter text;

  CanalValueWriter(DataType type, ZoneId zone) {
    binary = ValueKind.of(type) == ValueKind.BINARY;
    text = TextPrinter.of(type, zone);
  }

  @Override
  protected void writePresent(JsonGenerator json, SpecializedGetters row, int ordinal)
      throws IOException {
    json.writeString(
        binary
            ? new String(row.getBinary(ordinal), StandardCharsets.ISO_8859_1)
            : text.print(row, ordinal));
  }
}
