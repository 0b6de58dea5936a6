package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** An {@code encoding} setting: one word, or a word for each column. */
public final class Encodings implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String THE_REST = "*";
  private static final Type<Encoding> WORD = Types.word(Encoding.class);
  private static final Type<Map<String, Encoding>> BY_COLUMN = Types.mapOf("object", WORD);

  static final Type<Encodings> TYPE =
      Type.of(WORD.label + ", or an object of them", Encodings::read, Shape.TEXT, Shape.MAP)
          .withWords(WORD.words);

  private final Map<String, Encoding> byColumn = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private static Encodings read(Node node, Reading reading) {
    Encodings encodings = new Encodings();
    encodings.byColumn.putAll(
        node.kind == Node.Kind.OBJECT
            ? BY_COLUMN.read(node, reading)
            : Collections.singletonMap(THE_REST, WORD.read(node, reading)));
    return encodings;
  }

  /** A column of the default family may be named with the family or without. */
  Optional<Encoding> of(String column, String family) {
    for (Map.Entry<String, Encoding> entry : byColumn.entrySet()) {
      if (sameColumn(entry.getKey(), column, family)) {
        return Optional.of(entry.getValue());
      }
    }
    return Optional.ofNullable(byColumn.get(THE_REST));
  }

  /** The columns that have an encoding of their own. */
  Set<String> columns() {
    Map<String, Encoding> named = new TreeMap<>(byColumn);
    named.remove(THE_REST);
    return named.keySet();
  }

  static boolean sameColumn(String first, String second, String family) {
    return qualified(first, family).equalsIgnoreCase(qualified(second, family));
  }

  /** The {@code cf:q} form of a column's name. */
  public static String qualified(String column, String family) {
    return column.indexOf(':') > 0 ? column : family + ":" + column;
  }
}
