package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds named values in JSON objects. Names match in any letter case, an exact match winning, and a
 * dotted name reaches into nested objects. For one thread.
 */
public final class Fields {
  private final List<Path> paths;
  private final Members<Target> members = new Members<>(this::target);
  private final Span scratch = new Span();

  private Fields(List<Path> paths) {
    this.paths = paths;
  }

  /** Looks for {@code names[i]}, for each {@code i} in {@code wanted}, to be noted in span i. */
  public static Fields of(String[] names, int[] wanted) {
    List<Path> paths = new ArrayList<>();
    for (int index : wanted) {
      paths.add(new Path(names[index], index, true));
    }
    return new Fields(paths);
  }

  /** Looks for all the names. */
  public static Fields of(String... names) {
    return of(names, IntStream.range(0, names.length).toArray());
  }

  /** Reads the object at the current token to its end, adding to what was found before. */
  public void scan(SpanParser parser, Found found) throws IOException {
    for (Target target = members.next(parser); target != null; target = members.next(parser)) {
      target.read(parser, found);
    }
  }

  /**
   * As {@link #scan}, but may stop once it has the {@code first} values. {@code unread} is then the
   * whole object, for a scan of the others if they turn out to be needed.
   */
  public void scanFor(int[] first, SpanParser parser, Found found, Span unread) throws IOException {
    int start = parser.position();
    for (Target target = members.next(parser); target != null; target = members.next(parser)) {
      target.read(parser, found);
      if (found.hasExactly(first)) {
        if (parser.leaveFlatObject()) {
          members.restart();
          parser.captureSince(start, unread);
        } else {
          scan(parser, found);
        }
        return;
      }
    }
  }

  /** What to do with a member of this name, for a caller that steps through the object itself. */
  public Target target(String name) {
    Path whole = null;
    List<Path> below = new ArrayList<>();
    for (Path path : paths) {
      if (path.name.regionMatches(true, 0, name, 0, name.length())) {
        boolean exact = path.exact && path.name.startsWith(name);
        if (path.name.length() == name.length()) {
          whole = whole != null && whole.exact ? whole : new Path(name, path.index, exact);
        } else if (path.name.charAt(name.length()) == '.') {
          below.add(new Path(path.name.substring(name.length() + 1), path.index, exact));
        }
      }
    }
    return new Target(whole, below.isEmpty() ? null : new Fields(below));
  }

  /** Stands in for a scan when the value is not an object. */
  private void notAnObject(SpanParser parser, Found found, Span value) throws IOException {
    parser.capture(value);
    Span.Kind kind = value.hasValue() ? Span.Kind.OBSTACLE : Span.Kind.NULL;
    for (Path path : paths) {
      Span span = found.span(path.index);
      if (!span.isSent()) {
        span.set(kind, value.bytes(), value.from(), value.to());
      }
    }
  }

  /** The wanted values that one member holds. */
  public static final class Target {
    private final @Nullable Path whole;
    private final @Nullable Fields below;

    private Target(@Nullable Path whole, @Nullable Fields below) {
      this.whole = whole;
      this.below = below;
    }

    /** Consumes the value at the current token. */
    public void read(SpanParser parser, Found found) throws IOException {
      Span span = whole == null ? null : found.claim(whole.index, whole.exact);
      if (below != null && parser.currentToken() == JsonToken.START_OBJECT) {
        int start = parser.position();
        below.scan(parser, found);
        if (span != null) {
          parser.captureSince(start, span);
        }
      } else if (below != null) {
        below.notAnObject(parser, found, span != null ? span : below.scratch);
      } else if (span != null) {
        parser.capture(span);
      } else {
        parser.skipChildren();
      }
    }
  }

  private static final class Path {
    final String name;
    final int index;
    final boolean exact;

    Path(String name, int index, boolean exact) {
      this.name = name;
      this.index = index;
      this.exact = exact;
    }
  }
}
