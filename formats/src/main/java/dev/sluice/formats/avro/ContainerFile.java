package dev.sluice.formats.avro;

import dev.sluice.conf.SluiceException;
import dev.sluice.core.BadRecordException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;

/** An Avro container file, cut into the bytes of its records. */
final class ContainerFile {
  final String schema;
  final List<byte[]> records = new ArrayList<>();

  static boolean isOne(byte[] content) {
    byte[] magic = DataFileConstants.MAGIC;
    return Arrays.equals(Arrays.copyOf(content, magic.length), magic);
  }

  ContainerFile(Path file, byte[] content) {
    try (DataFileReader<Object> reader =
        new DataFileReader<>(new SeekableByteArrayInput(content), new GenericDatumReader<>())) {
      schema = reader.getMetaString(DataFileConstants.SCHEMA);
      // Avro's reader takes a cut in the last block for the end of the file.
      if (!Arrays.equals(
          syncBefore(content, (int) reader.previousSync()), syncBefore(content, content.length))) {
        throw new IOException("it is cut short");
      }
      Step[] skip = {Skips.of(AvroSchemas.parse(schema), "")};
      while (reader.hasNext()) {
        addRecords(reader.getBlockCount(), reader.nextBlock(), skip);
      }
    } catch (IOException | AvroRuntimeException | BadRecordException e) {
      String reason = e.getMessage() == null ? "it is cut short" : e.getMessage();
      throw new SluiceException("Cannot read the Avro file " + file + ": " + reason, e);
    }
  }

  private static byte[] syncBefore(byte[] content, int end) {
    return Arrays.copyOfRange(content, end - DataFileConstants.SYNC_SIZE, end);
  }

  private void addRecords(long count, ByteBuffer block, Step[] skip) throws IOException {
    byte[] bytes = new byte[block.remaining()];
    block.get(bytes);
    if (count > (long) bytes.length + AvroInput.MAX_EMPTY_ITEMS) {
      throw new IOException("a block claims more records than it can hold");
    }
    AvroInput in = new AvroInput().reset(bytes, 0);
    InternalRow nothing = new GenericInternalRow(0);
    for (long i = 0; i < count; i++) {
      int start = in.position();
      Step.run(skip, in.reset(bytes, start), nothing);
      records.add(Arrays.copyOfRange(bytes, start, in.position()));
    }
    if (in.remaining() > 0) {
      throw new IOException("a block holds more than the records that it claims");
    }
  }
}
