package dev.sluice.formats.cells;

import dev.sluice.formats.TextParser;
import dev.sluice.formats.TextPrinter;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;

/** A value's text in UTF-8. Strings and nested values have this layout in every encoding. */
final class TextLayout implements Layout {
  private static final long serialVersionUID = 1L;

  private final DataType type;
  private final boolean isString;
  private final TextPrinter printer;
  private final TextParser parser;

  TextLayout(DataType type, ZoneId zone) {
    this.type = type;
    this.isString = ValueKind.of(type) == ValueKind.STRING;
    this.printer = TextPrinter.of(type, zone);
    this.parser = TextParser.of(type, zone);
  }

  @Override
  public byte[] write(SpecializedGetters row, int ordinal) {
    return printer.bytes(row, ordinal);
  }

  @Override
  public Object read(byte[] buffer, int offset, int length) {
    if (isString) {
      Utf8.check(buffer, offset, offset + length);
      return UTF8String.fromBytes(Arrays.copyOfRange(buffer, offset, offset + length));
    }
    InternalRow holder = new GenericInternalRow(1);
    parser.parse(buffer, offset, offset + length, holder, 0);
    return holder.get(0, type);
  }
}
