package dev.sluice.formats.avro;

import dev.sluice.conf.Framing;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Header;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryData;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Takes the frame off one task's messages, and keeps a program {@code P} for each writer's schema.
 * {@link #open} a message, then {@link #read} it.
 */
final class FrameReader<P> {
  static final String VALUE_ID_HEADER = "__value_schema_id";
  static final String KEY_ID_HEADER = "__key_schema_id";
  static final short SINGLE_OBJECT_MARKER = (short) 0xC301;
  static final int SINGLE_OBJECT_LENGTH = 10;
  static final int CONFLUENT_LENGTH = 5;
  private static final int GUID_LENGTH = 17;

  private final WriterSchemas writers;
  private final String idHeader;
  private final Function<Schema, P> compiler;
  private final Map<Long, Writer<P>> byId = new HashMap<>();
  private final IdentityHashMap<Schema, Writer<P>> bySchema = new IdentityHashMap<>();
  private final AvroInput in = new AvroInput();
  private long lastId;
  private @Nullable Writer<P> last;

  FrameReader(WriterSchemas writers, String idHeader, Function<Schema, P> compiler) {
    this.writers = writers;
    this.idHeader = idHeader;
    this.compiler = compiler;
  }

  P open(byte[] message, List<Header> headers) {
    switch (writers.framing()) {
      case CONFLUENT:
        return openConfluent(message, headers);
      case SINGLE_OBJECT:
        return openSingleObject(message);
      default:
        in.reset(message, 0);
        return writer(0).program;
    }
  }

  void read(Step[] steps, InternalRow row) {
    try {
      Step.runToEnd(steps, in, row);
    } catch (BadRecordException e) {
      String hint = writers.framing() == Framing.PLAIN ? hint(in.bytes()) : "";
      throw hint.isEmpty() ? e : new BadRecordException(e.getMessage() + "." + hint);
    }
  }

  /** Whether a key has the frame that values have. JSON and text never start so. */
  boolean isFramed(byte[] key, List<Header> headers) {
    return writers.framing() == Framing.CONFLUENT
        ? (key.length > 0 && key[0] == 0) || detachedId(headers) != null
        : isSingleObject(key);
  }

  private P openSingleObject(byte[] message) {
    if (!isSingleObject(message)) {
      throw new BadRecordException(
          "The message does not start with Avro's single-object marker, C3 01." + hint(message));
    }
    in.reset(message, SINGLE_OBJECT_LENGTH);
    return writer(ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN).getLong(2)).program;
  }

  private P openConfluent(byte[] message, List<Header> headers) {
    byte[] detached = detachedId(headers);
    byte[] frame = detached == null ? message : detached;
    Writer<P> writer;
    int length;
    if (frame.length >= CONFLUENT_LENGTH && frame[0] == 0) {
      writer = writer(ByteBuffer.wrap(frame).getInt(1));
      length = CONFLUENT_LENGTH;
    } else if (detached != null && frame.length == GUID_LENGTH && frame[0] == 1) {
      ByteBuffer guid = ByteBuffer.wrap(frame);
      writer =
          compile(
              writers.registry().schema(new UUID(guid.getLong(1), guid.getLong(1 + Long.BYTES))));
      length = GUID_LENGTH;
    } else {
      throw new BadRecordException(
          "The message does not start with Confluent's header, a zero byte and a schema id."
              + hint(message));
    }
    in.reset(message, detached == null ? length : 0);
    if (writer.isBareBytes) {
      restoreLength();
    }
    return writer.program;
  }

  private byte @Nullable [] detachedId(List<Header> headers) {
    for (int i = headers.size() - 1; i >= 0; i--) {
      if (headers.get(i).name().equals(idHeader)) {
        return headers.get(i).value();
      }
    }
    return null;
  }

  /** Confluent writes a message that is just {@code bytes} without its length. */
  private void restoreLength() {
    byte[] length = new byte[CONFLUENT_LENGTH];
    int size = BinaryData.encodeInt(in.remaining(), length, 0);
    ByteBuffer whole = ByteBuffer.allocate(size + in.remaining());
    in.reset(whole.put(length, 0, size).put(in.bytes(), in.position(), in.remaining()).array(), 0);
  }

  private Writer<P> writer(long id) {
    if (last == null || id != lastId) {
      last = byId.computeIfAbsent(id, key -> compile(schema(id)));
      lastId = id;
    }
    return last;
  }

  private Schema schema(long id) {
    switch (writers.framing()) {
      case CONFLUENT:
        return writers.registry().schema((int) id);
      case SINGLE_OBJECT:
        return writers.byFingerprint(id);
      default:
        return writers.assumed();
    }
  }

  private Writer<P> compile(Schema schema) {
    return bySchema.computeIfAbsent(schema, key -> new Writer<>(schema, compiler.apply(schema)));
  }

  private static boolean isSingleObject(byte[] message) {
    return message.length >= SINGLE_OBJECT_LENGTH
        && ByteBuffer.wrap(message).getShort() == SINGLE_OBJECT_MARKER;
  }

  /** Plain Avro can start with any bytes, so these only explain a failure and decide nothing. */
  private static String hint(byte[] message) {
    if (message.length >= CONFLUENT_LENGTH && message[0] == 0 && message[1] == 0) {
      return " It starts like a Confluent header (schema id "
          + ByteBuffer.wrap(message).getInt(1)
          + "): if it is one, set the source's registry.";
    }
    if (isSingleObject(message)) {
      return " It starts like single-object encoding: if it is, set framing to single-object.";
    }
    return looksLikeJson(message) ? " It looks like JSON: if it is, set format to json." : "";
  }

  static boolean looksLikeJson(byte[] message) {
    return message.length > 1 && message[0] == '{' && message[message.length - 1] == '}';
  }

  private static final class Writer<P> {
    final P program;
    final boolean isBareBytes;

    Writer(Schema schema, P program) {
      this.program = program;
      isBareBytes = schema.getType() == Schema.Type.BYTES;
    }
  }
}
