package dev.sluice.formats.delimited;

import dev.sluice.conf.DelimitedConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Finds one record's fields. With no quote or line break in it they are the bytes between the
 * delimiters, and nothing is copied; any other record goes to Commons CSV. For one thread.
 */
final class FieldSplitter {
  private final CSVFormat format;
  private final byte[] delimiter;
  private final byte[] nullMarker;
  private final byte quote;
  private final byte[] @Nullable [] texts;
  private final int[] starts;
  private final int[] ends;

  /** Keeps the first {@code width} fields of each record, and only counts the rest. */
  FieldSplitter(DelimitedConf conf, int width) {
    format = format(conf);
    delimiter = Utf8.encode(conf.delimiter());
    nullMarker = Utf8.encode(conf.nullMarker());
    quote = conf.quote().isEmpty() ? (byte) '\n' : Utf8.encode(conf.quote())[0];
    texts = new byte[width][];
    starts = new int[width];
    ends = new int[width];
  }

  static CSVFormat format(DelimitedConf conf) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(conf.delimiter())
        .setQuote(conf.quote().isEmpty() ? null : conf.quote().charAt(0))
        .setNullString(conf.nullMarker())
        // In this mode a quoted null marker is text.
        .setQuoteMode(QuoteMode.ALL_NON_NULL)
        .build();
  }

  /** Returns the number of fields. */
  int split(byte[] record) {
    int end = record.length;
    while (end > 0 && isLineBreak(record[end - 1])) {
      end--;
    }
    int first = Utf8.start(record);
    int start = first;
    int count = 0;
    byte separator = delimiter[0];
    for (int i = first; i < end; i++) {
      byte b = record[i];
      if (b == separator && holds(record, i, end, delimiter)) {
        keepUnquoted(count++, record, start, i);
        start = i + delimiter.length;
        i = start - 1;
      } else if (b == quote || isLineBreak(b)) {
        return parse(record, first, end);
      }
    }
    keepUnquoted(count, record, start, end);
    return count + 1;
  }

  /** The array that holds a field, or null if the field is null. */
  byte @Nullable [] text(int field) {
    return texts[field];
  }

  int from(int field) {
    return starts[field];
  }

  int to(int field) {
    return ends[field];
  }

  private static boolean isLineBreak(byte b) {
    return b == '\n' || b == '\r';
  }

  private static boolean holds(byte[] record, int at, int end, byte[] expected) {
    if (expected.length > end - at) {
      return false;
    }
    for (int i = 0; i < expected.length; i++) {
      if (record[at + i] != expected[i]) {
        return false;
      }
    }
    return true;
  }

  private void keepUnquoted(int field, byte[] record, int from, int to) {
    boolean isNull = to - from == nullMarker.length && holds(record, from, to, nullMarker);
    keep(field, isNull ? null : record, from, to);
  }

  private void keep(int field, byte @Nullable [] text, int from, int to) {
    if (field < texts.length) {
      texts[field] = text;
      starts[field] = from;
      ends[field] = to;
    }
  }

  private int parse(byte[] record, int from, int to) {
    try (CSVParser parser = CSVParser.parse(Utf8.decode(record, from, to), format)) {
      Iterator<CSVRecord> records = parser.iterator();
      CSVRecord fields = records.next();
      if (records.hasNext()) {
        throw malformed(
            record, "a message is one record, but this has a line break outside quotes");
      }
      for (int i = 0; i < Math.min(fields.size(), texts.length); i++) {
        String field = fields.get(i);
        byte[] text = field == null ? null : field.getBytes(StandardCharsets.UTF_8);
        keep(i, text, 0, text == null ? 0 : text.length);
      }
      return fields.size();
    } catch (IOException | UncheckedIOException e) {
      throw malformed(
          record,
          "a quoted field must end with a quote, followed by the \"delimiter\" or the message's"
              + " end. Check that setting, and that quotes inside a field are doubled");
    }
  }

  private static BadRecordException malformed(byte[] record, String reason) {
    return new BadRecordException(
        "Cannot split " + Utf8.excerpt(record, 0, record.length) + " into fields: " + reason);
  }
}
