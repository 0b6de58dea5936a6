package dev.sluice.formats.avro;

import dev.sluice.conf.SluiceException;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;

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
        new DataFileReader<>(withSoundLengths(content), new GenericDatumReader<>())) {
      schema = reader.getMetaString(DataFileConstants.SCHEMA);
      Step[] skip = {Skips.of(AvroSchemas.parse(schema), "")};
      while (reader.hasNext()) {
        addRecords(reader.getBlockCount(), reader.nextBlock(), skip);
      }
    } catch (IOException | AvroRuntimeException | BadRecordException e) {

      throw new SluiceException("Cannot read the Avro file " + file + ": " + e.getMessage(), e);
    }
  }

  /** Avro's reader allocates whatever a length claims, and takes a cut for the end of the file. */
  private static SeekableByteArrayInput withSoundLengths(byte[] content) throws IOException {
    AvroInput in = new AvroInput().reset(content, DataFileConstants.MAGIC.length);
    Step[] header = {Skips.of(Schema.createMap(Schema.create(Schema.Type.BYTES)), "")};
    try {
      Step.run(header, in, Step.NO_ROW);
      in.take(DataFileConstants.SYNC_SIZE);
      while (in.remaining() > 0) {
        in.readLong();
        in.take(in.readLength());
        in.take(DataFileConstants.SYNC_SIZE);
      }
    } catch (Misfit | BadRecordException e) {
      throw new IOException("it is cut short or damaged", e);
    }
    return new SeekableByteArrayInput(content);
  }

  private void addRecords(long count, ByteBuffer block, Step[] skip) throws IOException {
    byte[] bytes = new byte[block.remaining()];
    block.get(bytes);
    if (count > (long) bytes.length + AvroInput.MAX_EMPTY_ITEMS) {
      throw new IOException("a block claims more records than it can hold");
    }
    AvroInput in = new AvroInput().reset(bytes, 0);

    for (long i = 0; i < count; i++) {
      int start = in.position();
      Step.run(skip, in.reset(bytes, start), Step.NO_ROW);
      records.add(Arrays.copyOfRange(bytes, start, in.position()));
    }
    if (in.remaining() > 0) {
      throw new IOException("a block holds more than the records that it claims");
    }
  }
}
