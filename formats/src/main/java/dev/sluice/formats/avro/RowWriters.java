package dev.sluice.formats.avro;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Matches the columns of a row or struct to a schema's fields by name, dotted names reaching into
 * nested records. The writers that it makes ignore their ordinal.
 */
final class RowWriters {
  private final StructField[] columns;
  private final String owner;
  private final ZoneId zone;
  private final BitSet used = new BitSet();

  /** {@code owner} is the path of the struct that holds the columns, for messages. */
  RowWriters(StructType columns, String owner, ZoneId zone) {
    this.columns = columns.fields();
    this.owner = owner;
    this.zone = zone;
  }

  /** Every column but the {@code optional} ones must find a field. */
  ValueWriter all(Schema schema, Collection<String> optional) {
    ValueWriter writer = group(schema, "");
    for (int i = used.nextClearBit(0); i < columns.length; i = used.nextClearBit(i + 1)) {
      if (!isAmong(optional, i)) {
        throw mismatch(
            "Column '%s' has no field in the Avro schema. Rename it with AS, or leave it out.",
            path(columns[i].name()));
      }
    }
    return writer;
  }

  /** For a schema that is not a record: the one column beside the {@code optional} ones. */
  ValueWriter only(Schema schema, Collection<String> optional) {
    int[] candidates =
        IntStream.range(0, columns.length)
            .filter(i -> columns.length == 1 || !isAmong(optional, i))
            .toArray();
    if (candidates.length != 1) {
      throw mismatch(
          "The Avro schema is not a record, so it takes one column, not %d.", candidates.length);
    }
    return column(candidates[0], schema);
  }

  private boolean isAmong(Collection<String> names, int ordinal) {
    return names.stream().anyMatch(columns[ordinal].name()::equalsIgnoreCase);
  }

  private ValueWriter column(int ordinal, Schema schema) {
    used.set(ordinal);
    String path = path(columns[ordinal].name());
    ValueWriter writer = new ColumnWriters(path, zone).of(columns[ordinal].dataType(), schema);
    return (row, ignored, out) -> {
      try {
        writer.write(row, ordinal, out);
      } catch (Misfit e) {
        throw new BadRecordException(
            "Cannot write column '" + path + "' as Avro: " + e.getMessage());
      }
    };
  }

  private ValueWriter group(Schema schema, String name) {
    Schema value = AvroSchemas.withoutNull(schema);
    if (value.isUnion()) {
      return choice(schema, name);
    }
    if (value.getType() != Schema.Type.RECORD) {
      throw mismatch(
          "Avro field '%s' is of type %s, so it has no fields for the columns inside it.",
          path(name), AvroSchemas.describe(schema));
    }
    ValueWriter record = record(value, name);
    if (!schema.isUnion()) {
      return record;
    }
    return oneOf(schema, name, Collections.singletonList(new Branch(schema, value, name, record)));
  }

  private ValueWriter record(Schema schema, String name) {
    ValueWriter[] fields =
        schema.getFields().stream().map(field -> field(field, name)).toArray(ValueWriter[]::new);
    return (row, ignored, out) -> {
      for (ValueWriter field : fields) {
        field.write(row, 0, out);
      }
    };
  }

  private ValueWriter field(Schema.Field field, String parent) {
    String name = AvroSchemas.child(parent, field.name());
    if (within(name).length > 0) {
      return member(field.schema(), name);
    }
    try {
      byte[] constant = JsonToAvro.omitted(field, zone);
      return (row, ignored, out) -> out.writeFixed(constant);
    } catch (Misfit e) {
      throw mismatch(
          "No column is named after Avro field '%s', and %s. Add it to the SELECT.",
          path(name), e.getMessage());
    }
  }

  private ValueWriter member(Schema schema, String name) {
    return IntStream.range(0, columns.length)
        .filter(i -> columns[i].name().equalsIgnoreCase(name))
        .boxed()
        .min(Comparator.comparing(i -> !columns[i].name().equals(name)))
        .map(ordinal -> column(ordinal, schema))
        .orElseGet(() -> group(schema, name));
  }

  private ValueWriter choice(Schema union, String name) {
    List<Branch> branches = new ArrayList<>();
    for (Schema type : AvroSchemas.valueBranches(union)) {
      String member = AvroSchemas.child(name, Shape.branchName(union, type));
      if (within(member).length > 0) {
        branches.add(new Branch(union, type, member, member(type, member)));
      }
    }
    return oneOf(union, name, branches);
  }

  /** Writes the branch whose columns hold a value; with none, null or else a record of nulls. */
  private ValueWriter oneOf(Schema union, String name, List<Branch> branches) {
    Integer nullBranch = union.getIndexNamed("null");
    Branch empty =
        nullBranch != null
            ? null
            : branches.stream().filter(branch -> branch.takesNulls).findFirst().orElse(null);
    String field = "Cannot write Avro field '" + path(name) + "': ";
    return (row, ignored, out) -> {
      Branch chosen = null;
      for (Branch branch : branches) {
        if (branch.isSet(row)) {
          if (chosen != null) {
            throw new BadRecordException(field + "several of its types have a value");
          }
          chosen = branch;
        }
      }
      chosen = chosen == null ? empty : chosen;
      if (chosen != null) {
        out.writeIndex(chosen.index);
        chosen.writer.write(row, 0, out);
      } else if (nullBranch != null) {
        out.writeIndex(nullBranch);
      } else {
        throw new BadRecordException(field + "it is null, which the schema does not allow");
      }
    };
  }

  /** The columns called {@code name}, or dotted under it. */
  private int[] within(String name) {
    String prefix = name.isEmpty() ? "" : name + ".";
    return IntStream.range(0, columns.length)
        .filter(i -> (columns[i].name() + ".").regionMatches(true, 0, prefix, 0, prefix.length()))
        .toArray();
  }

  private String path(String name) {
    return name.isEmpty() ? owner : AvroSchemas.child(owner, name);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static SettingException mismatch(String format, @Nullable Object... arguments) {
    return new SettingException("schema", String.format(format, arguments));
  }

  private final class Branch {
    final int index;
    final ValueWriter writer;
    final boolean takesNulls;
    private final int[] ordinals;
    private final boolean isWholeStruct;

    Branch(Schema union, Schema type, String name, ValueWriter writer) {
      this.writer = writer;
      index = union.getIndexNamed(type.getFullName());
      takesNulls =
          type.getType() == Schema.Type.RECORD
              && type.getFields().stream().allMatch(field -> field.schema().isNullable());
      ordinals = within(name);
      isWholeStruct = name.isEmpty();
    }

    boolean isSet(SpecializedGetters row) {
      for (int ordinal : ordinals) {
        if (!row.isNullAt(ordinal)) {
          return true;
        }
      }
      return isWholeStruct;
    }
  }
}
