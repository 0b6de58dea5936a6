package dev.sluice.engine.trial;

import dev.sluice.conf.Format;
import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.MessageRange;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.SourceFormats;
import dev.sluice.formats.TrialInput;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The files that stand in for one source's topic, one after the other. */
final class SourceFiles {
  private final SourceConf conf;
  private final List<Path> files = new ArrayList<>();
  private final List<PlainMessage> messages = new ArrayList<>();
  private final List<String> places = new ArrayList<>();

  SourceFiles(SourceConf conf) {
    this.conf = conf;
  }

  void add(Path file) {
    if (conf.format() == Format.AVRO && !files.isEmpty()) {
      throw new SluiceException(
          "The Avro source '"
              + conf.table()
              + "' takes one --input, since a file may bring its own schema. Join the files.");
    }
    files.add(file);
  }

  /** Reads the files, and returns the format that decodes their messages. */
  SourceFormat read(Job job) {
    ZoneId zone = job.timeZone();
    // A grouping by fields needs every message's time, so one without takes that of the last.
    boolean needsTimes =
        job.pipelines().stream().anyMatch(pipeline -> !pipeline.grouping().fields().isEmpty());
    long time = 0;
    SourceFormat format = null;
    for (Path file : files) {
      TrialInput input = TrialInput.of(conf, zone, file);
      for (PlainMessage message : input.messages()) {
        time = needsTimes && message.timestamp() < 0 ? time : message.timestamp();
        places.add(file + ":" + input.line(message.offset()));
        messages.add(
            new PlainMessage(
                messages.size(), time, message.key(), message.value(), message.headers()));
      }
      format = input.format();
    }
    return format == null ? SourceFormats.of(conf, zone) : format;
  }

  int size() {
    return messages.size();
  }

  /** The ranges of a batch that takes this many messages of each source. */
  List<MessageRange> ranges(int from, int count) {
    int until = Math.min(size(), from + count);
    return from >= until
        ? Collections.emptyList()
        : Collections.singletonList(
            new FileRange(messages.subList(from, until), places.subList(from, until), from));
  }
}
