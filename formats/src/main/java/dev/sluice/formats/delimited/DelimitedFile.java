package dev.sluice.formats.delimited;

import dev.sluice.conf.DelimitedConf;
import dev.sluice.conf.SourceConf;
import dev.sluice.formats.TrialLine;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.WrappedMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Cuts a trial file of delimited text into messages. */
public final class DelimitedFile {
  private DelimitedFile() {}

  /** A quoted field may span lines. A header, and rows with nothing in them, are left out. */
  public static List<TrialLine> split(byte[] bytes, SourceConf source, Path file) {
    // One character for each byte, so that malformed UTF-8 reaches the decoder as it is.
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    DelimitedConf conf = source.delimited();
    String delimiter = new String(Utf8.encode(conf.delimiter()), StandardCharsets.ISO_8859_1);
    CSVFormat format = FieldSplitter.format(conf).builder().setDelimiter(delimiter).get();
    List<TrialLine> records = new ArrayList<>();
    int line = 1;
    for (int at = 0; at < text.length(); ) {
      int end = endOfRecord(bytes, text, at, format);
      if (!text.substring(at, end).replace(delimiter, "").trim().isEmpty()) {
        records.add(new TrialLine(line, Arrays.copyOfRange(bytes, at, end)));
      }
      line += TrialLine.lineEnds(bytes, at, Math.min(end + 1, bytes.length));
      at = end + 1;
    }
    return records.isEmpty()
        ? records
        : new HeaderLine(records.get(0), source, file).apply(records);
  }

  private static int endOfLine(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  /** The first line's end if the record is malformed, so that decoding says what is wrong. */
  private static int endOfRecord(byte[] bytes, String text, int start, CSVFormat format) {
    int end = endOfLine(text, start);
    String line = text.substring(start, end);
    if (!format.isQuoteCharacterSet()
        || line.indexOf(format.getQuoteCharacter()) < 0
        || WrappedMessage.isWrapped(line.getBytes(StandardCharsets.ISO_8859_1))) {
      return end;
    }
    Reader rest =
        new InputStreamReader(
            new ByteArrayInputStream(bytes, start, bytes.length - start),
            StandardCharsets.ISO_8859_1);
    try (CSVParser parser = CSVParser.parse(rest, format)) {
      for (String field : parser.iterator().next()) {
        long breaks = field == null ? 0 : field.chars().filter(c -> c == '\n' || c == '\r').count();
        for (int i = 0; i < breaks; i++) {
          end = endOfLine(text, end + 1);
        }
      }
      return end;
    } catch (IOException | UncheckedIOException malformed) {
      return end;
    }
  }
}
