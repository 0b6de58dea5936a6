package dev.sluice.conf;

import java.io.Serializable;
import org.apache.commons.text.StringEscapeUtils;

/** The punctuation of delimited text. Its keys sit in the source or sink itself. */
public final class DelimitedConf implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Setting<String> DELIMITER =
      new Setting<>(
              "delimiter",
              Types.VERBATIM.map("text", DelimitedConf::parseDelimiter),
              "What separates `delimited` fields: one or more characters.")
          .orElse(",");
  private static final Setting<String> QUOTE =
      new Setting<>(
              "quote",
              Types.VERBATIM.map("character", DelimitedConf::parseQuote),
              "What encloses a `delimited` field; doubled inside one. Empty turns quoting off.")
          .orElse("\"");
  private static final Setting<String> NULL_MARKER =
      new Setting<>("nullMarker", Types.VERBATIM, "The unquoted `delimited` field that means null.")
          .orElse("");

  private final Values values;

  DelimitedConf(Values values) {
    this.values = values;
  }

  static void declareIn(Section section) {
    section.add(DELIMITER);
    section.add(QUOTE);
    section.add(NULL_MARKER);
  }

  static void check(Checks checks, Setting<Format> format) {
    if (checks.isNot(format, Format.DELIMITED)) {
      checks.onlyWith("\"format\": \"delimited\"", DELIMITER, QUOTE, NULL_MARKER);
    }
    DelimitedConf conf = new DelimitedConf(checks.values);
    if (!conf.quote().isEmpty() && conf.delimiter().contains(conf.quote())) {
      checks.reject(DELIMITER, "The \"delimiter\" cannot hold the \"quote\" character.");
    }
    if (conf.nullMarker().contains(conf.delimiter())) {
      checks.reject(NULL_MARKER, "The \"nullMarker\" cannot hold the \"delimiter\".");
    }
  }

  /** A tab or a control character is often typed with its backslash doubled. */
  private static String parseDelimiter(String text) {
    String delimiter =
        text.matches("\\\\(t|u\\p{XDigit}{4}|[0-7]{3})")
            ? StringEscapeUtils.unescapeJava(text)
            : text;
    if (!delimiter.matches("[^\r\n]+")) {
      throw new IllegalArgumentException("it cannot be empty or hold a line break");
    }
    return delimiter;
  }

  private static String parseQuote(String text) {
    if (text.length() > 1 || text.equals("\n") || text.equals("\r")) {
      throw new IllegalArgumentException("expected one character, or \"\" for no quoting");
    }
    return text;
  }

  public String delimiter() {
    return values.get(DELIMITER);
  }

  /** One character, or empty if fields are never quoted. */
  public String quote() {
    return values.get(QUOTE);
  }

  public String nullMarker() {
    return values.get(NULL_MARKER);
  }
}
