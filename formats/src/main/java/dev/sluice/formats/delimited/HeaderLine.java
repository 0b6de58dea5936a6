package dev.sluice.formats.delimited;

import dev.sluice.conf.ColumnConf;
import dev.sluice.conf.DelimitedConf;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.TrialLine;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.WrappedMessage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The first record of a trial file, which is a header if it names the source's columns. */
final class HeaderLine {
  private final TrialLine line;
  private final DelimitedConf conf;
  private final List<ColumnConf> columns;
  private final Path file;
  private final int width;

  /** Each column's field, or -1. */
  private final int[] places;

  HeaderLine(TrialLine line, SourceConf source, Path file) {
    this.line = line;
    this.conf = source.delimited();
    this.columns = source.columns();
    this.file = file;
    String text = new String(line.text(), StandardCharsets.UTF_8);
    List<String> names =
        Arrays.stream(text.split(Pattern.quote(conf.delimiter()), -1))
            .map(HeaderLine::letters)
            .collect(Collectors.toList());
    this.width = names.size();
    this.places = new int[columns.size()];
    for (int i = 0; i < places.length; i++) {
      String name = letters(columns.get(i).name());
      places[i] = i < width && names.get(i).equals(name) ? i : names.indexOf(name);
    }
  }

  /** The records without a header, and with their fields in the columns' order, as on a topic. */
  List<TrialLine> apply(List<TrialLine> records) {
    int[] missing = IntStream.range(0, places.length).filter(i -> places[i] < 0).toArray();
    int named = places.length - missing.length;
    if (missing.length > 0) {
      if (named < 2 || named < missing.length) {
        return records;
      }
      throw mistake(
          line,
          "The header has no '"
              + columns.get(missing[0]).name()
              + "', which is one of the source's columns.");
    }
    refuseSpacesAfterDelimiters();
    boolean inOrder = Arrays.equals(places, IntStream.range(0, width).toArray());
    FieldSplitter fields = new FieldSplitter(conf, width);
    List<TrialLine> messages = new ArrayList<>();
    for (TrialLine record : records.subList(1, records.size())) {
      try {
        messages.add(
            inOrder || WrappedMessage.isWrapped(record.text()) ? record : reorder(record, fields));
      } catch (BadRecordException e) {
        throw mistake(record, String.valueOf(e.getMessage()));
      }
    }
    return messages;
  }

  /** They would otherwise be taken as the start of each string. */
  private void refuseSpacesAfterDelimiters() {
    String text = new String(line.text(), StandardCharsets.UTF_8);
    if (width > 1 && text.split(Pattern.quote(conf.delimiter() + ' '), -1).length == width) {
      throw mistake(
          line,
          "A space follows each delimiter. Remove the spaces, or set \"delimiter\": \""
              + conf.delimiter()
              + " \".");
    }
  }

  private TrialLine reorder(TrialLine record, FieldSplitter fields) {
    int count = fields.split(record.text());
    if (count != width) {
      throw mistake(record, "The line has " + count + " fields, but the header has " + width + ".");
    }
    String quote = conf.quote();
    StringJoiner message = new StringJoiner(conf.delimiter());
    for (int place : places) {
      byte[] text = fields.text(place);
      message.add(
          text == null
              ? conf.nullMarker()
              : quote
                  + Utf8.decode(text, fields.from(place), fields.to(place))
                      .replace(quote, quote + quote)
                  + quote);
    }
    return new TrialLine(record.number(), Utf8.encode(message.toString()));
  }

  private SluiceException mistake(TrialLine where, String message) {
    return new SluiceException(file + ":" + where.number() + ": " + message);
  }

  /** A name without its case, quotes, spaces and underscores. */
  private static String letters(String name) {
    String letters = name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    return letters.isEmpty() ? name : letters;
  }
}
