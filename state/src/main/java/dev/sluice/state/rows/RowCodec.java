package dev.sluice.state.rows;

import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Some columns of a row, as one field after another. Sent to executors. */
public final class RowCodec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** In place of an ordinal: a field that is written as null, and passed over when read. */
  public static final int UNUSED = -1;

  private final int[] ordinals;
  private final FieldCodec[] codecs;

  /** Field {@code i} holds column {@code ordinals[i]} of rows of this schema. */
  public RowCodec(StructType schema, int[] ordinals) {
    this.ordinals = ordinals;
    this.codecs =
        Arrays.stream(ordinals)
            .mapToObj(at ->
                new FieldCodec(at == UNUSED ? DataTypes.NullType : schema.apply(at).dataType()))
            .toArray(FieldCodec[]::new);
  }

  public static RowCodec ofAll(StructType schema) {
    return new RowCodec(schema, IntStream.range(0, schema.size()).toArray());
  }

  public boolean hasNull(InternalRow row) {
    for (int ordinal : ordinals) {
      if (row.isNullAt(ordinal)) {
        return true;
      }
    }
    return false;
  }

  public ByteWriter write(InternalRow row, ByteWriter out) {
    for (int i = 0; i < ordinals.length; i++) {
      if (ordinals[i] == UNUSED) {
        out.writeNull();
      } else {
        codecs[i].write(row, ordinals[i], out);
      }
    }
    return out;
  }

  /** Puts each field's value at its ordinal plus {@code shift}. */
  public void read(ByteReader in, @Nullable Object[] values, int shift) {
    for (int i = 0; i < ordinals.length; i++) {
      if (ordinals[i] == UNUSED) {
        in.readNullableField();
      } else {
        values[ordinals[i] + shift] = codecs[i].read(in);
      }
    }
  }

  /** Reads the fields into a new row, one after the other. */
  public InternalRow readAlone(ByteReader in) {
    @Nullable Object[] values = new Object[codecs.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = codecs[i].read(in);
    }
    return new GenericInternalRow(values);
  }
}
