package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Makes one JSON text after another with the same generator and buffer. For one thread. */
public final class JsonOutput {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  /** Writes one value. */
  public interface Content {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private @Nullable JsonGenerator idle;

  /** For a single text. Closing the generator hands its buffers back to Jackson. */
  static byte[] once(Content content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      content.writeTo(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  public byte[] bytes(Content content) {
    try {
      JsonGenerator json = idle == null ? FACTORY.createGenerator(buffer) : idle;
      // A generator that a bad record stops halfway is not used again.
      idle = null;
      buffer.reset();
      content.writeTo(json);
      json.flush();
      idle = json;
      return buffer.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
