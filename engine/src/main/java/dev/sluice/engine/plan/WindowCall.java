package dev.sluice.engine.plan;

import dev.sluice.conf.SettingException;
import dev.sluice.state.Watermarks;
import dev.sluice.state.aggregate.FixedWindows;
import dev.sluice.state.aggregate.SessionWindows;
import dev.sluice.state.aggregate.Windows;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.TimeWindow;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/** One call of {@code window}, {@code session_window} or {@code count_window}, as parsed. */
final class WindowCall {
  /** More than these for one row is more likely a slip than a wish. */
  private static final int MOST_OVERLAPS = 10_000;

  enum Kind {
    WINDOW("window(ts, '1 minute'[, '10 seconds'])", 3),
    SESSION_WINDOW("session_window(ts, '5 minutes')", 1),
    COUNT_WINDOW("count_window([ts, ]100[, 10])", 2);

    private final String usage;
    private final int mostSettings;

    Kind(String usage, int mostSettings) {
      this.usage = usage;
      this.mostSettings = mostSettings;
    }

    /** The name of the function, and of the column that holds the window. */
    String column() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final Kind kind;
  final Optional<Expression> time;

  /** In microseconds, or for a count window in rows. A session's size is its gap. */
  final long size;

  final long slide;
  final long offset;

  WindowCall(Kind kind, List<Expression> arguments) {
    this.kind = kind;
    this.time =
        arguments.stream()
            .findFirst()
            .filter(first -> kind != Kind.COUNT_WINDOW || !(first instanceof Literal));
    List<Expression> settings = arguments.subList(time.isPresent() ? 1 : 0, arguments.size());
    if (settings.isEmpty() || settings.size() > kind.mostSettings) {
      throw misuse("has the wrong number of arguments");
    }
    this.size = length(settings.get(0));
    this.slide = settings.size() > 1 ? length(settings.get(1)) : size;
    this.offset = settings.size() > 2 ? length(settings.get(2)) : 0;
    if (slide <= 0 || slide > size || size > Watermarks.END / 8) {
      throw misuse("needs a size above zero, and a slide above zero and no larger than the size");
    }
    if (size / slide > MOST_OVERLAPS) {
      throw misuse(
          "would put each row in more than "
              + MOST_OVERLAPS
              + " windows, and needs a longer slide");
    }
  }

  static Optional<Kind> kindOf(TreeNode<?> node) {
    return node instanceof UnresolvedFunction
        ? Arrays.stream(Kind.values())
            .filter(
                kind -> kind.column().equalsIgnoreCase(((UnresolvedFunction) node).prettyName()))
            .findFirst()
        : Optional.empty();
  }

  private long length(Expression setting) {
    Object value = setting instanceof Literal ? ((Literal) setting).value() : null;
    if (value == null) {
      throw misuse("takes constant sizes");
    }
    if (kind == Kind.COUNT_WINDOW) {
      if (!setting.dataType().simpleString().matches("int|bigint")) {
        throw misuse("counts rows, and takes whole numbers");
      }
      return ((Number) value).longValue();
    }
    if (value instanceof Long && setting.dataType().simpleString().startsWith("interval")) {
      return (Long) value;
    }
    return duration(value.toString());
  }

  private long duration(String text) {
    Literal spelled = new Literal(UTF8String.fromString(text), DataTypes.StringType);
    try {
      return new TimeWindow(spelled, spelled).windowDuration();
    } catch (Exception e) {
      if (e instanceof AnalysisException || e instanceof IllegalArgumentException) {
        throw misuse(
            "cannot take '"
                + text
                + "' as a length of time; it knows units from microseconds to weeks");
      }
      throw e;
    }
  }

  SettingException misuse(String problem) {
    return new SettingException(
        "sql", String.format("%s() %s. Write: GROUP BY %s.", kind.column(), problem, kind.usage));
  }

  /** The windows of a call that goes by time. */
  Windows windows(ZoneId zone) {
    return kind == Kind.WINDOW
        ? new FixedWindows(size, slide, offset, zone)
        : new SessionWindows(size);
  }

  /** All that its state depends on. It is stored, so it must not be reworded. */
  String describe(ZoneId zone) {
    if (kind == Kind.COUNT_WINDOW) {
      return "windows of " + size + " rows every " + slide;
    }
    return kind == Kind.SESSION_WINDOW
        ? "sessions with a gap of " + Descriptions.span(size)
        : String.format(
            "windows of %s every %s from %s in %s",
            Descriptions.span(size),
            Descriptions.span(slide),
            Descriptions.span(offset),
            zone.normalized());
  }
}
