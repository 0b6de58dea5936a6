package dev.sluice.formats;

import dev.sluice.conf.Format;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.avro.AvroTrialInput;
import dev.sluice.formats.delimited.DelimitedFile;
import dev.sluice.formats.json.JsonFile;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** A file that stands in for a source's topic. It needs no server. */
public final class TrialInput {
  private final SourceFormat format;
  private final List<PlainMessage> messages;
  private final int[] lines;

  /** {@code lines} has each message's line in the file, or its number if the file has no lines. */
  public TrialInput(SourceFormat format, List<PlainMessage> messages, int[] lines) {
    this.format = format;
    this.messages = Collections.unmodifiableList(new ArrayList<>(messages));
    this.lines = lines.clone();
  }

  /**
   * Reads the file. A message that cannot be decoded is kept, to be a bad record as on a topic.
   *
   * @throws SluiceException if the file cannot be read or cut into messages
   */
  public static TrialInput of(SourceConf source, ZoneId zone, Path file) {
    if (source.format() == Format.AVRO) {
      return AvroTrialInput.of(source, zone, file);
    }
    SourceFormat format = SourceFormats.of(source, zone);
    byte[] text = TrialLine.read(file);
    switch (source.format()) {
      case JSON:
        return of(format, JsonFile.split(text), zone, file, message -> message);
      case DELIMITED:
        return of(format, DelimitedFile.split(text, source, file), zone, file, message -> message);
      default:
        return of(format, TrialLine.split(text), zone, file, message -> message);
    }
  }

  /** Makes a message of each line, which {@code encode} may rewrite in the source's format. */
  public static TrialInput of(
      SourceFormat format,
      List<TrialLine> lines,
      ZoneId zone,
      Path file,
      UnaryOperator<PlainMessage> encode) {
    List<PlainMessage> messages = new ArrayList<>();
    for (TrialLine line : lines) {
      try {
        messages.add(encode.apply(WrappedMessage.of(line.text(), messages.size(), zone)));
      } catch (BadRecordException e) {
        throw new SluiceException(file + ":" + line.number() + ": " + e.getMessage(), e);
      }
    }
    return new TrialInput(format, messages, lines.stream().mapToInt(TrialLine::number).toArray());
  }

  public SourceFormat format() {
    return format;
  }

  /** Their offsets count from 0. */
  public List<PlainMessage> messages() {
    return messages;
  }

  /** The line of the file on which the message at this offset starts. */
  public int line(long offset) {
    return lines[Math.toIntExact(offset)];
  }
}
