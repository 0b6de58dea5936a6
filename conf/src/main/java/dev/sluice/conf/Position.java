package dev.sluice.conf;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A point in a job's topics. Only the accessor that matches {@link #kind} may be called. */
public final class Position implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern OFFSET =
      Pattern.compile("\\s*([\\w.-]+)\\s*:\\s*(\\d{1,9})\\s*=\\s*(\\d{1,18})\\s*");

  /** The ways to write a position. */
  public enum Kind {
    EARLIEST,
    LATEST,
    TIME,
    AGE,
    BATCH,
    GROUP,
    OFFSETS
  }

  private final Kind kind;
  private final String text;
  private final Object value;

  private Position(Kind kind, String text, Object value) {
    this.kind = kind;
    this.text = text;
    this.value = value;
  }

  /** As {@link #parse(String, ZoneId)}, in UTC. */
  public static Position parse(String text) {
    return parse(text, ZoneOffset.UTC);
  }

  /**
   * Reads a time with no zone of its own in {@code zone}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Position parse(String written, ZoneId zone) {
    String text = written.trim();
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.equals("earliest") || lower.equals("latest")) {
      return new Position(Kind.valueOf(text.toUpperCase(Locale.ROOT)), lower, lower);
    }
    if (text.contains("=")) {
      return new Position(Kind.OFFSETS, text, parseOffsets(text));
    }
    String argument = text.substring(text.indexOf(':') + 1).trim();
    if (lower.matches("batch:\\s*\\d{1,18}")) {
      return new Position(Kind.BATCH, text, Long.valueOf(argument));
    }
    if (lower.matches("group:.+")) {
      return new Position(Kind.GROUP, text, argument);
    }
    if (lower.matches("\\d{4}-.*")) {
      return new Position(Kind.TIME, text, parseTime(text, zone));
    }
    if (lower.matches("\\d.*[a-z]")) {
      return new Position(Kind.AGE, text, Durations.parse(text));
    }
    throw new IllegalArgumentException(
        "'"
            + text
            + "' is not a position. Use earliest, latest, a time (2024-05-01T08:00:00Z), an age (2h), batch:N, group:NAME or topic:0=120,topic:1=98");
  }

  private static Instant parseTime(String text, ZoneId zone) {
    try {
      if (!text.contains(":")) {
        return LocalDate.parse(text).atStartOfDay(zone).toInstant();
      }
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.replaceFirst("[ t]", "T"), ZonedDateTime::from, LocalDateTime::from);
      return Instant.from(
          time instanceof LocalDateTime ? ((LocalDateTime) time).atZone(zone) : time);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a time such as 2024-05-01, 2024-05-01T08:00 or 2024-05-01T08:00:00+02:00",
          e);
    }
  }

  private static Map<String, Map<Integer, Long>> parseOffsets(String text) {
    Map<String, Map<Integer, Long>> offsets = new LinkedHashMap<>();
    for (String part : text.split(",", -1)) {
      Matcher offset = OFFSET.matcher(part);
      if (!offset.matches()) {
        throw new IllegalArgumentException(
            "'" + part.trim() + "' is not TOPIC:PARTITION=OFFSET, such as orders:0=120");
      }
      Map<Integer, Long> topic =
          offsets.computeIfAbsent(offset.group(1), unused -> new TreeMap<>());
      if (topic.put(Integer.valueOf(offset.group(2)), Long.valueOf(offset.group(3))) != null) {
        throw new IllegalArgumentException(
            offset.group(1) + ":" + offset.group(2) + " is given twice");
      }
    }
    offsets.replaceAll((topic, partitions) -> Collections.unmodifiableMap(partitions));
    return Collections.unmodifiableMap(offsets);
  }

  public Kind kind() {
    return kind;
  }

  public Instant time() {
    return (Instant) value(Kind.TIME);
  }

  public Duration age() {
    return (Duration) value(Kind.AGE);
  }

  public long batch() {
    return (Long) value(Kind.BATCH);
  }

  public String group() {
    return (String) value(Kind.GROUP);
  }

  /** By topic, then partition. */
  @SuppressWarnings("unchecked")
  public Map<String, Map<Integer, Long>> offsets() {
    return (Map<String, Map<Integer, Long>>) value(Kind.OFFSETS);
  }

  private Object value(Kind expected) {
    if (kind != expected) {
      throw new IllegalStateException("Position " + text + " is not of kind " + expected);
    }
    return value;
  }

  @Override
  public String toString() {
    return text;
  }
}
