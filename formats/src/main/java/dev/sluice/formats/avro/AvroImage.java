package dev.sluice.formats.avro;

import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.cdc.Image;
import org.apache.avro.Schema;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** A row image in one writer's schema, whose fields are matched to the table's columns by name. */
final class AvroImage implements Image {
  private final ChangeFeed feed;
  private final RecordReader reader;
  private final @Nullable Cell[] cells;
  private final boolean nullIsUnsent;
  private boolean isUpdate;

  AvroImage(ChangeFeed feed, RecordReader reader, int[] needed) {
    this.feed = feed;
    this.reader = reader;
    cells = new Cell[feed.table.columns().size()];
    for (int column : needed) {
      cells[column] = cell(feed.table.columns().apply(column), feed.knownRow());
    }
    nullIsUnsent = feed.hasPartialUpdates() && !MissingFlags.areIn(reader.record());
  }

  private @Nullable Cell cell(StructField column, @Nullable Schema knownRow) {
    Schema.Field known = knownRow == null ? null : AvroSchemas.field(knownRow, column.name());
    Schema.Field field = AvroSchemas.field(reader.record(), column.name());

    if (field == null && known != null && knownRow != null) {
      field = Matching.source(reader.record(), knownRow, known);
    }
    if (field == null) {
      return known == null || isKey(column) ? null : constant(known, column);
    }
    ConnectField type = new ConnectField(field.schema());
    Cell cell = new Cell(column, type, reader.read(field, type.shape()));
    Schema.Field flag = reader.record().getField(field.name() + MissingFlags.SUFFIX);
    if (flag != null && MissingFlags.columnOf(flag, reader.record()) != null) {
      cell.flag = reader.read(flag, Shape.nested(flag.schema()));
    }
    return cell;
  }

  /** A key column never takes its default, which would be the key of another row. */
  private boolean isKey(StructField column) {
    return feed.source.key().stream().anyMatch(column.name()::equalsIgnoreCase);
  }

  /** Rows from before a column was added have its default, as they do in the database. */
  private @Nullable Cell constant(Schema.Field known, StructField column) {
    if (!known.hasDefaultValue()) {
      return null;
    }
    ConnectField type = new ConnectField(known.schema());
    InternalRow value = new GenericInternalRow(1);
    Step step = new Resolver(feed.zone).defaultOf(known, type.shape(), Target.at(known.name(), 0));
    Step.run(new Step[] {step}, new AvroInput(), value);
    if (value.isNullAt(0)) {
      return null;
    }
    Cell cell = new Cell(column, type, 0);
    cell.constant = value;
    return cell;
  }

  Schema record() {
    return reader.record();
  }

  /** As the image of an insert or a delete, or {@link Image#NONE} if the message has null. */
  Image whole() {
    isUpdate = false;
    return reader.isPresent() ? this : NONE;
  }

  Image ofUpdate() {
    isUpdate = true;
    return reader.isPresent() ? this : NONE;
  }

  @Override
  public boolean has(int column) {
    Cell cell = cells[column];
    return cell != null && !cell.isUnsent() && !cell.isPlaceholder();
  }

  @Override
  public boolean withholds(int column) {
    Cell cell = cells[column];
    return cell != null && ((isUpdate && cell.isUnsent()) || cell.isPlaceholder());
  }

  @Override
  public void copy(int column, InternalRow row, int ordinal) {
    Cell cell = cells[column];
    if (cell == null) {
      row.setNullAt(ordinal);
      return;
    }
    try {
      cell.conversion.copyOrNull(cell.row(), cell.place, row, ordinal);
    } catch (BadRecordException e) {
      throw Misfit.inColumn(cell.name, e);
    }
  }

  private final class Cell {
    final String name;
    final int place;
    final Conversion conversion;
    final Placeholders.Test placeholder;
    int flag = RecordReader.NOWHERE;
    @Nullable InternalRow constant;

    Cell(StructField column, ConnectField type, int place) {
      this.place = place;
      name = column.name();
      conversion = type.conversion(column.dataType(), feed.source, feed.zone);
      placeholder = feed.isDebezium() ? Placeholders.of(type.shape().type()) : Placeholders.NEVER;
    }

    InternalRow row() {
      return constant == null ? reader.row() : constant;
    }

    boolean isUnsent() {
      if (flag != RecordReader.NOWHERE) {
        return !row().isNullAt(flag) && row().getBoolean(flag);
      }
      return nullIsUnsent && isUpdate && row().isNullAt(place);
    }

    boolean isPlaceholder() {
      return !placeholder.equals(Placeholders.NEVER)
          && !row().isNullAt(place)
          && placeholder.isAt(row(), place);
    }
  }
}
