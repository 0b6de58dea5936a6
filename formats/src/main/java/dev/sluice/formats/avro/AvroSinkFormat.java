package dev.sluice.formats.avro;

import dev.sluice.conf.Framing;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.RegistryConf;
import dev.sluice.core.Operation;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Whole rows as Avro messages. {@code SinkFormats} adds tombstones and refuses absent columns. */
public final class AvroSinkFormat implements SinkFormat {
  private static final long serialVersionUID = 1L;

  private final KafkaSinkConf conf;
  private final StructType columns;
  private final ZoneId zone;
  private final String schema;

  private AvroSinkFormat(KafkaSinkConf conf, StructType columns, ZoneId zone) {
    this.conf = conf;
    this.columns = columns;
    this.zone = zone;
    schema =
        conf.avroSchema()
            .map(text -> AvroSchemas.ofSetting("schema", text))
            .orElseGet(() -> DerivedSchema.of(columns))
            .toString();
  }

  /** Checks that {@code columns}, the first fields of each row, fit. Touches no server. */
  public static SinkFormat of(KafkaSinkConf conf, StructType columns, ZoneId zone) {

    AvroSinkFormat format = new AvroSinkFormat(conf, columns, zone);
    format.writer();
    return format;
  }

  @Override
  public RowEncoder encoder() {
    return new Encoding(writer());
  }

  private ValueWriter writer() {
    Schema parsed = AvroSchemas.parse(schema);
    RowWriters writers = new RowWriters(columns, "", zone);
    List<String> routing = new ArrayList<>();
    Stream.of(conf.key(), conf.partition(), conf.timestamp(), conf.headers())
        .forEach(column -> column.ifPresent(routing::add));
    return AvroSchemas.withoutNull(parsed).getType() == Schema.Type.RECORD
        ? writers.all(parsed, routing)
        : writers.only(parsed, routing);
  }

  private byte[] frame() {
    Optional<RegistryConf> registry = conf.registry();
    if (registry.isPresent()) {

      int id = SchemaRegistry.of(registry.get()).id(registry.get().subject(), schema);
      return ByteBuffer.allocate(FrameReader.CONFLUENT_LENGTH).put((byte) 0).putInt(id).array();
    }
    if (conf.framing() == Framing.SINGLE_OBJECT) {
      return ByteBuffer.allocate(FrameReader.SINGLE_OBJECT_LENGTH)
          .putShort(FrameReader.SINGLE_OBJECT_MARKER)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putLong(SchemaNormalization.parsingFingerprint64(AvroSchemas.parse(schema)))
          .array();
    }
    return new byte[0];
  }

  private final class Encoding implements RowEncoder {
    private final ValueWriter writer;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final boolean isBareBytes =
        conf.framing() == Framing.CONFLUENT
            && AvroSchemas.parse(schema).getType() == Schema.Type.BYTES;
    private @Nullable BinaryEncoder out;
    private byte @Nullable [] frame;

    Encoding(ValueWriter writer) {
      this.writer = writer;
    }

    @Override
    public byte[] encode(InternalRow row, Operation operation, BitSet absent, long timestamp) {
      if (frame == null) {
        frame = frame();
      }
      try {
        // Reconfiguring flushes what a bad record left behind, so it comes before the reset.
        out = EncoderFactory.get().binaryEncoder(bytes, out);
        bytes.reset();
        out.writeFixed(frame);
        writer.write(row, 0, out);
        out.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return isBareBytes ? withoutLength(bytes.toByteArray(), frame) : bytes.toByteArray();
    }
  }

  /** Confluent writes a message that is just {@code bytes} without its length. */
  private static byte[] withoutLength(byte[] message, byte[] frame) {
    AvroInput in = new AvroInput().reset(message, frame.length);
    int length = in.readLength();
    return ByteBuffer.allocate(frame.length + length)
        .put(frame)
        .put(message, in.position(), length)
        .array();
  }
}
