package dev.sluice.formats.delimited;

import dev.sluice.conf.DelimitedConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.TextPrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.spark.sql.types.StructType;

/** Writes each row as one record of delimited fields, with no line end. */
public final class DelimitedSinkFormat implements SinkFormat {
  private static final long serialVersionUID = 1L;

  private final String[] names;
  private final TextPrinter[] printers;
  private final String delimiter;
  private final String nullMarker;
  private final String special;
  private final CSVFormat quoted;

  public DelimitedSinkFormat(DelimitedConf conf, StructType columns, ZoneId zone) {
    this.names = columns.fieldNames();
    this.printers =
        Arrays.stream(columns.fields())
            .map(field -> TextPrinter.of(field.dataType(), zone))
            .toArray(TextPrinter[]::new);
    this.delimiter = conf.delimiter();
    this.nullMarker = conf.nullMarker();
    this.special = conf.quote() + "\r\n";
    this.quoted =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setQuote(conf.quote().isEmpty() ? null : conf.quote().charAt(0))
            .setQuoteMode(QuoteMode.ALL)
            .get();
  }

  @Override
  public RowEncoder encoder() {
    StringBuilder line = new StringBuilder();
    return (row, operation, absent, timestamp) -> {
      line.setLength(0);
      for (int i = 0; i < printers.length; i++) {
        if (i > 0) {
          line.append(delimiter);
        }
        try {
          if (row.isNullAt(i)) {
            line.append(nullMarker);
          } else {
            append(printers[i].print(row, i), line);
          }
        } catch (BadRecordException e) {
          throw Misfit.inColumn(names[i], e);
        }
      }
      return line.toString().getBytes(StandardCharsets.UTF_8);
    };
  }

  private void append(String text, StringBuilder line) {
    if (!needsQuotes(text)) {
      line.append(text);
      return;
    }
    if (!quoted.isQuoteCharacterSet()) {
      throw new BadRecordException(
          "without quotes the value would be read back as null or as several fields. Set the sink's \"quote\", or another \"delimiter\" or \"nullMarker\"");
    }
    try {
      quoted.print(text, line, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Commons CSV's own rule leaves a null marker, and half of a long delimiter, unquoted. */
  private boolean needsQuotes(String text) {
    for (int i = 0; i < special.length(); i++) {
      if (text.indexOf(special.charAt(i)) >= 0) {
        return true;
      }
    }
    boolean splits =
        delimiter.length() == 1
            ? text.contains(delimiter)
            : (text + delimiter).indexOf(delimiter) < text.length();
    return splits || text.equals(nullMarker) || text.startsWith("\uFEFF");
  }
}
