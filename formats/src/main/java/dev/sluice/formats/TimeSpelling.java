package dev.sluice.formats;

import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date, with or without a time and zone, in any spelling that has only one meaning. */
final class TimeSpelling {
  private static final int MAX_LENGTH = 100;
  private static final String[] DATES = {
    "uuuu-M-d",
    "uuuu/M/d",
    "uuuu.M.d",
    "d.M.uuuu",
    "d MMMM uuuu",
    "d MMM uuuu",
    "d-MMM-uuuu",
    "MMMM d[,] uuuu",
    "MMM d[,] uuuu"
  };
  private static final DateTimeFormatter SPELLINGS = spellings();
  private static final Pattern DAY_OR_MONTH_FIRST =
      Pattern.compile("\\d{1,2}[/-]\\d{1,2}[/-]\\d{2,4}\\b.*");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final String OWN_PATTERN =
      "declare the column as string and convert it under \"computed\"";

  private final long wallMicros;
  private final @Nullable ZoneId zone;

  private TimeSpelling(long wallMicros, @Nullable ZoneId zone) {
    this.wallMicros = wallMicros;
    this.zone = zone;
  }

  static TimeSpelling parse(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, Math.min(to - from, MAX_LENGTH), StandardCharsets.UTF_8);
    if (text.length() != "20240131".length() && NUMBER.matcher(text).matches()) {
      throw refusal(text);
    }
    TemporalAccessor parsed;
    try {
      parsed = SPELLINGS.parse(text);
    } catch (DateTimeException e) {
      throw refusal(text);
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date == null || !Times.isDay(date.toEpochDay())) {
      throw refusal(text);
    }
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneId offset = parsed.query(TemporalQueries.offset());
    return new TimeSpelling(
        date.toEpochDay() * Times.MICROS_PER_DAY + (time == null ? 0 : time.toNanoOfDay() / 1000),
        offset != null ? offset : parsed.query(TemporalQueries.zoneId()));
  }

  long wallMicros() {
    return wallMicros;
  }

  ZoneId zoneOr(ZoneId fallback) {
    return zone != null ? zone : fallback;
  }

  private static Misfit refusal(String text) {
    if (DAY_OR_MONTH_FIRST.matcher(text).matches()) {
      return new Misfit(
          "this spelling may put the day or the month first. Write the year first, or "
              + OWN_PATTERN
              + ", such as to_date(column, 'dd/MM/yyyy')");
    }
    if (NUMBER.matcher(text).matches()) {
      return new Misfit(
          "a number does not say what it counts. For a timestamp, set the source's"
              + " \"timestampUnit\"; or "
              + OWN_PATTERN);
    }
    return new Misfit(
        "it is not a valid date such as 2024-01-31 or 2024-01-31 23:59:59. For another spelling, "
            + OWN_PATTERN);
  }

  private static DateTimeFormatter spellings() {
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern("[EEEE, ][EEE, ]");
    for (String date : DATES) {
      builder.appendPattern("[" + date + "]");
    }
    return builder
        .optionalStart()
        .appendValue(ChronoField.YEAR, 4)
        .appendPattern("MMdd")
        .optionalEnd()
        .optionalStart()
        .appendPattern("['T'][,][ ][:][h:mm[:ss][ ]a][H:mm[:ss]][HHmmss]")
        .optionalStart()
        .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
        .optionalEnd()
        .appendPattern("[ ][XXX][XX][X]['['VV']'][VV]")
        .optionalEnd()
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
