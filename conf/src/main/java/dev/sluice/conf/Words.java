package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The fixed words that a setting takes, in any letter case, with or without hyphens. */
final class Words<T> {
  private final Map<String, T> meanings = new LinkedHashMap<>();

  static <E extends Enum<E>> Words<E> of(Class<E> constants) {
    Words<E> words = new Words<>();
    for (E constant : constants.getEnumConstants()) {
      words.and(Names.word(constant), constant);
    }
    return words;
  }

  static Words<String> only(String word) {
    return new Words<String>().and(word, word);
  }

  Words<T> and(String word, T meaning) {
    meanings.put(word, meaning);
    return this;
  }

  List<String> all() {
    return new ArrayList<>(meanings.keySet());
  }

  T parse(String text) {
    for (Map.Entry<String, T> word : meanings.entrySet()) {
      if (plain(word.getKey()).equals(plain(text))) {
        return word.getValue();
      }
    }
    String hint = nearest(text, all()).map(word -> ". Did you mean '" + word + "'?").orElse("");
    throw new IllegalArgumentException(
        "'" + text + "' is not one of " + String.join(", ", all()) + hint);
  }

  /** The candidate that {@code text} is most likely a misspelling of. */
  static Optional<String> nearest(String text, Collection<String> candidates) {
    String typed = plain(text);
    LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, (typed.length() + 4) / 4));
    return candidates.stream()
        .filter(word -> distance.apply(typed, plain(word)) >= 0)
        .min(Comparator.comparing(word -> distance.apply(typed, plain(word))));
  }

  private static String plain(String word) {
    return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }
}
