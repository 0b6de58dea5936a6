package dev.sluice.engine.plan;

import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;

/** Rows laid end to end in large arrays, which Spark keeps and spills at almost no cost per row. */
final class PackedRows {
  private static final int BLOCK_BYTES = 256 << 10;

  /** Holds a row's size, and keeps the row on a word boundary. */
  private static final int PREFIX_BYTES = Long.BYTES;

  private PackedRows() {}

  static JavaRDD<byte[]> pack(JavaRDD<InternalRow> rows, StructType schema) {
    return rows.mapPartitions(partition -> new Packer(partition, UnsafeProjection.create(schema)));
  }

  static JavaRDD<InternalRow> unpack(JavaRDD<byte[]> blocks, int columns) {
    return blocks.flatMap(block -> new Unpacker(block, new UnsafeRow(columns)));
  }

  private static final class Packer implements Iterator<byte[]> {
    private final Iterator<InternalRow> rows;
    private final UnsafeProjection toUnsafe;
    private byte[] block = new byte[0];

    Packer(Iterator<InternalRow> rows, UnsafeProjection toUnsafe) {
      this.rows = rows;
      this.toUnsafe = toUnsafe;
    }

    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public byte[] next() {
      int size = 0;
      while (size < BLOCK_BYTES && rows.hasNext()) {
        InternalRow row = rows.next();
        UnsafeRow unsafe = row instanceof UnsafeRow ? (UnsafeRow) row : toUnsafe.apply(row);
        int end = size + PREFIX_BYTES + unsafe.getSizeInBytes();
        if (end > block.length) {
          block = Arrays.copyOf(block, Math.max(end, 2 * block.length));
        }
        Platform.putInt(block, (long) Platform.BYTE_ARRAY_OFFSET + size, unsafe.getSizeInBytes());
        unsafe.writeToMemory(block, (long) Platform.BYTE_ARRAY_OFFSET + size + PREFIX_BYTES);
        size = end;
      }
      return Arrays.copyOf(block, size);
    }
  }

  private static final class Unpacker implements Iterator<InternalRow> {
    private final byte[] block;
    private final UnsafeRow row;
    private int position;

    Unpacker(byte[] block, UnsafeRow row) {
      this.block = block;
      this.row = row;
    }

    @Override
    public boolean hasNext() {
      return position < block.length;
    }

    @Override
    public InternalRow next() {
      long address = (long) Platform.BYTE_ARRAY_OFFSET + position;
      int size = Platform.getInt(block, address);
      row.pointTo(block, address + PREFIX_BYTES, size);
      position += PREFIX_BYTES + size;
      return row;
    }
  }
}
