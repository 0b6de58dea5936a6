package dev.sluice.sinks.errors;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.clients.HadoopFiles;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.Attempt;
import dev.sluice.core.Header;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkEnv;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.jspecify.annotations.Nullable;

/**
 * Keeps bad records as JSON lines in a directory of any Hadoop file system. A file gets its name
 * only when it is whole, and no file is ever replaced.
 */
public final class DeadLetterDirectory implements DeadLetters {
  private static final long serialVersionUID = 1L;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final String directory;

  private final boolean byHour;

  public DeadLetterDirectory(String directory) {
    this(directory, false);
  }

  private DeadLetterDirectory(String directory, boolean byHour) {
    this.directory = directory;
    this.byHour = byHour;
  }

  /** A subdirectory for each hour, since HDFS allows a directory only a million files. */
  @Override
  public DeadLetters forSteadyUse() {
    return new DeadLetterDirectory(directory, true);
  }

  @Override
  public Writer open(Attempt attempt) {
    return new Writer() {
      private @Nullable Draft draft;

      @Override
      public void add(BadRecord bad) {
        try {
          if (draft == null) {
            String prefix =
                byHour ? HOUR.format(Instant.ofEpochMilli(attempt.batch().time())) + "/" : "";
            draft = new Draft(directory, new Path(directory + "/" + prefix), bad);
          }
          draft.out.write(JSON.writeValueAsBytes(letter(bad)));
          draft.out.write('\n');
        } catch (IOException e) {
          throw failure(e);
        }
      }

      @Override
      public void flush() {
        try {
          if (draft != null) {
            draft.publish();
            draft = null;
          }
        } catch (IOException e) {
          throw failure(e);
        }
      }
    };
  }

  private UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException("Cannot write a dead letter to " + directory, cause);
  }

  private static ObjectNode letter(BadRecord bad) {
    ObjectNode letter = JSON.valueToTree(bad.facts());
    letter.put("key", bad.message.key()).put("value", bad.message.value());
    ArrayNode headers = letter.putArray("headers");
    for (Header header : bad.message.headers()) {
      headers.addObject().put("key", header.name()).put("value", header.value());
    }
    return letter;
  }

  private static final class Draft {
    final FileSystem files;
    final Path hidden;
    final Path visible;
    final FSDataOutputStream out;

    Draft(String directory, Path within, BadRecord first) throws IOException {
      String name =
          first.topic
              + "-"
              + first.partition
              + "-"
              + first.message.offset()
              + "-"
              + UUID.randomUUID();
      visible = new Path(within, name + ".jsonl");
      hidden = new Path(within, "." + name + ".tmp");
      files =
          HadoopFiles.of(visible, SparkHadoopUtil.get().newConfiguration(SparkEnv.get().conf()));
      if (!files.exists(new Path(directory))) {
        throw new SluiceException(
            "The dead-letter directory "
                + directory
                + ", which the driver has made, is not there on this executor. Use one that all share, such as hdfs:///path.");
      }
      out = files.create(hidden, false);
    }

    void publish() throws IOException {
      try (FSDataOutputStream closing = out) {
        closing.hsync();
      }
      if (!files.rename(hidden, visible)) {
        throw new IOException("Cannot rename " + hidden + " to " + visible);
      }
    }
  }
}
