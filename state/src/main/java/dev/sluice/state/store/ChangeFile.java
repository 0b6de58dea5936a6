package dev.sluice.state.store;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.CRC32;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads a file of puts and deletes: a delta, several joined, or a snapshot. After a
 * header come chunks, each with its two lengths, a CRC-32 and LZ4-compressed pairs of fields; a
 * length of zero ends the file.
 */
final class ChangeFile implements Closeable {
  private static final int MAGIC = 0x534C5354;
  private static final int FORMAT = 1;
  private static final int CHUNK_BYTES = 128 << 10;
  private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

  private final String name;
  private final DataOutputStream out;
  private final ByteWriter chunk = new ByteWriter();
  private long bytes;
  private boolean closed;

  ChangeFile(StateFiles files, long batch) throws IOException {
    name = StateFiles.newName(batch);
    out = new DataOutputStream(new BufferedOutputStream(files.create(name)));
    out.writeInt(MAGIC);
    out.writeInt(FORMAT);
  }

  /** Takes puts, and deletes as null values. */
  interface Changes {
    void put(Bytes key, byte @Nullable [] value) throws IOException;
  }

  void put(Bytes key, byte @Nullable [] value) throws IOException {
    key.writeAsField(chunk).writeField(value == null ? null : new ByteReader(value));
    if (chunk.size() >= CHUNK_BYTES) {
      writeChunk();
    }
  }

  /** Makes the file durable. */
  Chain.Link finish(int level) throws IOException {
    if (chunk.size() > 0) {
      writeChunk();
    }
    out.writeInt(0);
    close();
    return new Chain.Link(name, bytes, level);
  }

  @Override
  public void close() throws IOException {
    // Java 8 flushes on every close, which some of Hadoop's streams refuse once they are closed.
    if (!closed) {
      closed = true;
      out.close();
    }
  }

  private void writeChunk() throws IOException {
    byte[] packed = LZ4.fastCompressor().compress(chunk.array(), 0, chunk.size());
    out.writeInt(chunk.size());
    out.writeInt(packed.length);
    out.writeInt(checksum(chunk.size(), packed));
    out.write(packed);
    bytes += chunk.size();
    chunk.clear();
  }

  static void read(StateFiles files, Chain.Link file, Changes changes) throws IOException {
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(files.open(file.name)))) {
      if (in.readInt() != MAGIC) {
        throw files.damaged(file.name, "it is no state file", null);
      }
      int format = in.readInt();
      if (format > FORMAT) {
        throw files.tooNew(file.name, format);
      }
      long left = file.bytes;
      for (int size = in.readInt(); size != 0; size = in.readInt()) {
        left -= size;
        ByteReader pairs = left < 0 ? null : readChunk(in, size);
        if (pairs == null) {
          throw files.damaged(file.name, "its checksum is wrong", null);
        }
        while (pairs.hasMore()) {
          Bytes key = Bytes.of(pairs.readField().toArray());
          ByteReader value = pairs.readNullableField();
          changes.put(key, value == null ? null : value.toArray());
        }
      }
      if (left != 0) {
        throw new EOFException();
      }
    } catch (EOFException e) {
      throw files.damaged(file.name, "it ends too soon", e);
    }
  }

  /** Null if the chunk is damaged. */
  private static @Nullable ByteReader readChunk(DataInputStream in, int size) throws IOException {
    int length = in.readInt();
    int checksum = in.readInt();
    if (size < 0 || length < 0 || length > LZ4.fastCompressor().maxCompressedLength(size)) {
      return null;
    }
    byte[] packed = new byte[length];
    in.readFully(packed);
    return checksum == checksum(size, packed)
        ? new ByteReader(LZ4.safeDecompressor().decompress(packed, size))
        : null;
  }

  private static int checksum(int size, byte[] packed) {
    CRC32 crc = new CRC32();
    crc.update(packed, 0, packed.length);
    return (int) crc.getValue() ^ size;
  }
}
