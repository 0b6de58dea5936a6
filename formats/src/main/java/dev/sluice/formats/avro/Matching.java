package dev.sluice.formats.avro;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Avro's rules for which part of a reader's schema takes which part of a writer's. */
final class Matching {
  /** Each promotes to those after it. */
  private static final List<Schema.Type> NUMBERS =
      Arrays.asList(Schema.Type.INT, Schema.Type.LONG, Schema.Type.FLOAT, Schema.Type.DOUBLE);

  private static final List<Schema.Type> BYTE_STRINGS =
      Arrays.asList(Schema.Type.STRING, Schema.Type.BYTES);

  private static final List<BiPredicate<Schema, Schema>> BEST_FIRST =
      Arrays.asList(
          (writer, reader) -> sameKind(writer, reader) && isKnownAs(reader, writer.getFullName()),
          (writer, reader) -> sameKind(writer, reader) && writer.getName().equals(reader.getName()),
          Matching::promotes);

  private Matching() {}

  /** The place among {@code branches} of the one that reads {@code writer}, or -1. */
  static int branch(Schema writer, List<Schema> branches) {
    for (BiPredicate<Schema, Schema> rule : BEST_FIRST) {
      for (int i = 0; i < branches.size(); i++) {
        if (rule.test(writer, branches.get(i))) {
          return i;
        }
      }
    }
    return -1;
  }

  /** Names matter only where there is a choice, so a renamed record can still be read. */
  static boolean reads(Schema writer, Schema reader) {
    return sameKind(writer, reader) || promotes(writer, reader);
  }

  /** The writer's field that a reader's field takes: that of its name, else of an alias. */
  static Schema.@Nullable Field source(Schema writer, Schema reader, Schema.Field field) {
    Schema.Field named = writer.getField(field.name());
    if (named != null) {
      return named;
    }
    for (String alias : field.aliases()) {
      Schema.Field aliased = writer.getField(alias);
      if (aliased != null && reader.getField(alias) == null) {
        return aliased;
      }
    }
    return null;
  }

  private static boolean sameKind(Schema writer, Schema reader) {
    return writer.getType() == reader.getType()
        && (writer.getType() != Schema.Type.FIXED
            || writer.getFixedSize() == reader.getFixedSize());
  }

  private static boolean isKnownAs(Schema reader, String fullName) {
    return reader.getFullName().equals(fullName) || reader.getAliases().contains(fullName);
  }

  private static boolean promotes(Schema writer, Schema reader) {
    int rank = NUMBERS.indexOf(writer.getType());
    return rank >= 0
        ? NUMBERS.indexOf(reader.getType()) > rank
        : BYTE_STRINGS.contains(writer.getType()) && BYTE_STRINGS.contains(reader.getType());
  }
}
