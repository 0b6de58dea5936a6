package dev.sluice.sinks.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.conf.SluiceException;
import java.io.IOException;

/** The last batch that one transactional id has committed: the value of its progress marker. */
final class Progress {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int VERSION = 1;

  /** For an id that has committed nothing. */
  static final Progress NONE = new Progress(-1, -1, 0);

  final long batch;

  /** Where the batch's input ended, since a job whose offsets were wiped counts from one again. */
  final long until;

  final long stamp;

  Progress(long batch, long until, long stamp) {
    this.batch = batch;
    this.until = until;
    this.stamp = stamp;
  }

  static Progress parse(byte[] marker, String topic) {
    try {
      JsonNode json = JSON.readTree(marker);
      if (json.path("version").asInt() != VERSION) {
        throw new IOException("its version is not " + VERSION);
      }
      return new Progress(
          json.path("batch").asLong(), json.path("until").asLong(), json.path("stamp").asLong());
    } catch (IOException e) {
      throw new SluiceException(
          "Cannot read a progress marker in topic '"
              + topic
              + "': "
              + e.getMessage()
              + ". Run the version of Sluice that wrote it, or name another \"progressTopic\".",
          e);
    }
  }

  byte[] toBytes() {
    return JSON.createObjectNode()
        .put("version", VERSION)
        .put("batch", batch)
        .put("until", until)
        .put("stamp", stamp)
        .toString()
        .getBytes(UTF_8);
  }

  boolean isSameBatch(Progress other) {
    return batch == other.batch && until == other.until;
  }
}
