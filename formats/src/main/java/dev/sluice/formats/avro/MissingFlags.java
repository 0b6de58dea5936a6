package dev.sluice.formats.avro;

import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** GoldenGate's {@code <column>_isMissing} fields, which tell a column not sent from a null. */
final class MissingFlags {
  static final String SUFFIX = "_isMissing";

  private MissingFlags() {}

  static boolean areIn(Schema record) {
    return record.getFields().stream().anyMatch(field -> columnOf(field, record) != null);
  }

  /** The column that a field flags, or null if it is no flag. */
  static @Nullable String columnOf(Schema.Field field, Schema record) {
    String name = field.name();
    if (!name.endsWith(SUFFIX)
        || AvroSchemas.withoutNull(field.schema()).getType() != Schema.Type.BOOLEAN) {
      return null;
    }
    String column = name.substring(0, name.length() - SUFFIX.length());
    return record.getField(column) == null ? null : column;
  }
}
