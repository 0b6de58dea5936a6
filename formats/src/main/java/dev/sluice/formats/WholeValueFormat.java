package dev.sluice.formats;

import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.SourceFormat;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** The formats whose one column, {@code value}, is the whole message. */
enum WholeValueFormat implements SourceFormat {
  TEXT,
  BYTES;

  @Override
  public StructType schema() {
    return new StructType()
        .add("value", this == TEXT ? DataTypes.StringType : DataTypes.BinaryType);
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    return (message, rows) -> {
      byte[] value = message.value();
      if (value != null) {
        InternalRow row = rows.add(Operation.EVENT);
        if (columns.length > 0) {
          row.update(0, this == TEXT ? text(value) : value);
        }
      }
    };
  }

  private static UTF8String text(byte[] value) {
    Utf8.check(value, 0, value.length);
    return UTF8String.fromBytes(value);
  }
}
