package dev.sluice.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.sluice.conf.SluiceException;
import dev.sluice.state.rows.RowCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pairs the operators of today's queries with stored state, or says why that cannot be done. */
final class Adoption {
  private static final Logger LOG = LoggerFactory.getLogger(Adoption.class);

  private final Map<String, OperatorState> states = new LinkedHashMap<>();
  private final Map<String, Slots> slots = new HashMap<>();

  Adoption(List<Layout> wanted, List<OperatorState> stored, int buckets) {
    List<Layout> lacking = new ArrayList<>(wanted);
    List<OperatorState> spare = new ArrayList<>(stored);
    pair(lacking, spare, (now, then) -> now.query.equals(then.query) && now.name.equals(then.name));
    pair(lacking, spare, (now, then) -> now.query.equals(then.query));
    pair(lacking, spare, (now, then) -> now.name.equals(then.name));
    pair(lacking, spare, (now, then) -> true);
    if (!lacking.isEmpty() && !spare.isEmpty()) {
      throw refusal(lacking.get(0), spare);
    }
    spare.forEach(
        state -> LOG.warn("The job no longer has {}, so its state is dropped", state.layout.name));
    for (Layout layout : lacking) {
      if (!stored.isEmpty()) {
        LOG.warn("{} is new: it starts with no state, and knows no earlier record", layout.name);
      }
      states.put(layout.name, OperatorState.empty(layout, buckets));
      slots.put(layout.name, Slots.of(layout));
    }
  }

  OperatorState state(String operator) {
    return requireNonNull(states.get(operator));
  }

  Slots slots(String operator) {
    return requireNonNull(slots.get(operator));
  }

  private void pair(
      List<Layout> lacking, List<OperatorState> spare, BiPredicate<Layout, Layout> related) {
    for (Layout now : new ArrayList<>(lacking)) {
      for (OperatorState state : spare) {
        if (related.test(now, state.layout) && !obstacle(now, state.layout).isPresent()) {
          adopt(now, state);
          lacking.remove(now);
          spare.remove(state);
          break;
        }
      }
    }
  }

  private void adopt(Layout now, OperatorState state) {
    Layout then = state.layout;
    Slots places =
        new Slots(
            places(now, then, layout -> layout.keys), places(now, then, layout -> layout.values));
    Layout next = new Layout();
    next.name = now.name;
    next.query = now.query;
    next.spark = now.spark;
    next.kind = now.kind;
    next.keys = inSlots(now.keys, places.keys());
    next.values = inSlots(now.values, places.values());
    states.put(now.name, state.with(next, state.watermark, state.buckets));
    slots.put(now.name, places);
  }

  private static List<Layout.Part> inSlots(List<Layout.Part> parts, int[] places) {
    return Arrays.stream(places)
        .mapToObj(place -> place == RowCodec.UNUSED ? new Layout.Part() : parts.get(place))
        .collect(toList());
  }

  /** For each stored part, its place among today's. */
  private static int[] places(Layout now, Layout then, Function<Layout, List<Layout.Part>> parts) {
    List<Layout.Part> stored = parts.apply(then);
    Set<String> ambiguous = repeatedNames(stored);
    ambiguous.addAll(repeatedNames(parts.apply(now)));
    List<String> wanted = labels(parts.apply(now), ambiguous);
    int[] places = labels(stored, ambiguous).stream().mapToInt(wanted::indexOf).toArray();
    // Spark's lines spell some functions differently, but the same SQL means the same.
    if (now.query.equals(then.query) && !now.spark.equals(then.spark)) {
      for (int slot = 0; slot < places.length; slot++) {
        if (places[slot] == RowCodec.UNUSED) {
          String type = stored.get(slot).type;
          places[slot] =
              unplaced(wanted.size(), places)
                  .filter(place -> parts.apply(now).get(place).type.equals(type))
                  .findFirst()
                  .orElse(RowCodec.UNUSED);
        }
      }
    }
    return places;
  }

  private static Set<String> repeatedNames(List<Layout.Part> parts) {
    Set<String> seen = new HashSet<>();
    return parts.stream()
        .map(part -> part.name)
        .filter(name -> !seen.add(name))
        .collect(toCollection(HashSet::new));
  }

  /** A name is enough unless it is ambiguous, as is that of sum(o.amount) and sum(p.amount). */
  private static List<String> labels(List<Layout.Part> parts, Set<String> ambiguous) {
    Map<String, Integer> seen = new HashMap<>();
    List<String> labels = new ArrayList<>();
    for (Layout.Part part : parts) {
      String label =
          part + " " + (ambiguous.contains(part.name) ? part.sql.toLowerCase(Locale.ROOT) : "");
      labels.add(label + " " + seen.merge(label, 1, Integer::sum));
    }
    return labels;
  }

  private static IntStream unplaced(int count, int[] places) {
    return IntStream.range(0, count)
        .filter(place -> Arrays.stream(places).noneMatch(p -> p == place));
  }

  private static Optional<String> obstacle(Layout now, Layout then) {
    if (!now.kind.equals(then.kind)) {
      return Optional.of("the state is of " + then.kind + ", and the query asks for " + now.kind);
    }
    int[] keys = places(now, then, layout -> layout.keys);
    if (keys.length != now.keys.size() || unplaced(keys.length, keys).count() > 0) {
      return Optional.of("the state is keyed by " + then.keys + ", and the query by " + now.keys);
    }
    return unplaced(now.values.size(), places(now, then, layout -> layout.values))
        .mapToObj(now.values::get)
        .findFirst()
        .map(part -> "the query needs " + part + ", which was not kept for earlier records");
  }

  private static SluiceException refusal(Layout now, List<OperatorState> spare) {
    Layout then =
        spare.stream()
            .map(state -> state.layout)
            .filter(layout -> layout.name.equals(now.name))
            .findFirst()
            .orElse(spare.get(0).layout);
    return new SluiceException(
        String.format(
            "The query has changed, and %s cannot go on from its state: %s. Undo the change, or compute the state anew with 'offsets reset JOB --to earliest --discard-state --execute'.",
            now.name, obstacle(now, then).orElseThrow(IllegalStateException::new)));
  }
}
