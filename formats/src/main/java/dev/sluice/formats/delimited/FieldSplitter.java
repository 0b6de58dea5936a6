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
 * Finds one record's fields. Simple ones are pointed at where they lie, which is ten times as fast
 * as Commons CSV; a record with a doubled quote, a stray line break or a fault goes to that. For
 * one thread.
 */
final class FieldSplitter {
  private final CSVFormat format;
  private final byte[] delimiter;
  private final byte[] nullMarker;

  /** The first byte of the quote, or a number that is no byte. */
  private final int quote;

  private final byte[] @Nullable [] texts;
  private final int[] starts;
  private final int[] ends;

  /** Keeps the first {@code width} fields of each record, and only counts the rest. */
  FieldSplitter(DelimitedConf conf, int width) {
    format = format(conf);
    delimiter = Utf8.encode(conf.delimiter());
    nullMarker = Utf8.encode(conf.nullMarker());
    quote = conf.quote().isEmpty() ? Integer.MIN_VALUE : Utf8.encode(conf.quote())[0];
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
        .get();
  }

  /** Returns the number of fields. */
  int split(byte[] record) {
    int end = record.length;
    while (end > 0 && isLineBreak(record[end - 1])) {
      end--;
    }
    int first = Utf8.start(record);
    int count = 0;
    for (int at = first; at <= end; at += delimiter.length) {
      boolean quoted = at < end && record[at] == quote;
      at = quoted ? quotedField(count++, record, at, end) : bareField(count++, record, at, end);
      if (at < 0) {
        return parse(record, first, end);
      }
    }
    return count;
  }

  /** Keeps a field and returns its end, or -1 if it is not simple. */
  private int bareField(int field, byte[] record, int from, int end) {
    byte separator = delimiter[0];
    int to = from;
    while (to < end && (record[to] != separator || !holds(record, to, end, delimiter))) {
      if (isLineBreak(record[to++])) {
        return -1;
      }
    }
    boolean isNull = to - from == nullMarker.length && holds(record, from, to, nullMarker);
    keep(field, isNull ? null : record, from, to);
    return to;
  }

  /** As {@link #bareField}, from an opening quote. */
  private int quotedField(int field, byte[] record, int open, int end) {
    int close = open + 1;
    while (close < end && record[close] != quote) {
      close++;
    }
    keep(field, record, open + 1, close);
    boolean ascii = quote >= 0;
    return ascii && (close + 1 == end || holds(record, close + 1, end, delimiter)) ? close + 1 : -1;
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
