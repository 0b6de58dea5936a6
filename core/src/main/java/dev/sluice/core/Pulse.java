package dev.sluice.core;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the clock and the logs said when a batch was cut. It is recorded with the cut, so that a
 * batch that is redone closes the same windows. Sent to executors.
 */
public final class Pulse implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long time;
  private final boolean last;

  /** By source: a bit for each quiet partition, and one more at the number of partitions. */
  private final Map<String, BitSet> sources;

  private Pulse(long time, boolean last, Map<String, BitSet> sources) {
    this.time = time;
    this.last = last;
    this.sources = sources;
  }

  public static Pulse at(long epochMillis) {
    return new Pulse(epochMillis, false, new TreeMap<>());
  }

  /** Quiet partitions have no record after those of the batch. */
  public Pulse with(String source, int partitions, BitSet quiet) {
    BitSet bits = quiet.get(0, partitions);
    bits.set(partitions);
    Map<String, BitSet> all = new TreeMap<>(sources);
    all.put(key(source), bits);
    return new Pulse(time, last, all);
  }

  /** Says that no record will ever follow, which closes every window. */
  public Pulse asLast() {
    return new Pulse(time, true, sources);
  }

  public long time() {
    return time;
  }

  public boolean isLast() {
    return last;
  }

  public int partitions(String source) {
    BitSet bits = sources.get(key(source));
    return bits == null ? 0 : bits.length() - 1;
  }

  public boolean isQuiet(String source, int partition) {
    return requireNonNull(sources.get(key(source))).get(partition);
  }

  /** Reads what {@link #toString} wrote. */
  public static Pulse parse(String text) {
    String[] words = text.split("[ =]", -1);
    Pulse pulse = at(Long.parseLong(words[0]));
    for (int i = 1; i < words.length; i += 2) {
      pulse.sources.put(words[i], BitSet.valueOf(Base64.getDecoder().decode(words[i + 1])));
    }
    return pulse;
  }

  /** Short, since a consumer group has little room beside an offset. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(time);
    Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
    sources.forEach((source, bits) ->
        text.append(' ')
            .append(source)
            .append('=')
            .append(base64.encodeToString(bits.toByteArray())));
    return text.toString();
  }

  @SuppressWarnings("JdkObsolete") // Java 8 has no overload for a Charset.
  private static String key(String source) {
    try {
      return URLEncoder.encode(source, "UTF-8");
    } catch (UnsupportedEncodingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
