package dev.sluice.sinks;

import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.core.RowShape;
import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Tells what a row does: its source says so, or for an event a column of the query. */
public final class OperationColumn implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int NONE = -1;

  private final HiddenColumns hidden;
  private final String name;
  private final int ordinal;

  private OperationColumn(RowShape shape, String name, int ordinal) {
    this.hidden = shape.hidden();
    this.name = name;
    this.ordinal = ordinal;
  }

  public static OperationColumn none(RowShape shape) {
    return new OperationColumn(shape, SourceConf.OPERATION, NONE);
  }

  /** The column that the sink names, else {@code op_type} if a stream of events has one. */
  public static OperationColumn of(RowShape shape, Optional<String> setting) {
    if (shape.isTable()) {
      if (setting.isPresent()) {
        throw new SettingException(
            "opColumn",
            "A cdc source says itself what each change does. Remove \"opColumn\", or give the source \"changes\": \"events\".");
      }
      return none(shape);
    }
    String name = setting.orElse(SourceConf.OPERATION);
    if (!setting.isPresent() && !Columns.find(shape.columns(), name).isPresent()) {
      return none(shape);
    }
    int ordinal = Columns.require(shape.columns(), name, "opColumn");
    DataType type = shape.columns().apply(ordinal).dataType();
    if (!type.equals(DataTypes.StringType)) {
      throw new SettingException(
          "opColumn",
          String.format(
              "The operation column '%s' is %s. Make it a string that holds I, U or D.",
              name, type.simpleString()));
    }
    return new OperationColumn(shape, name, ordinal);
  }

  public Optional<Integer> ordinal() {
    return ordinal == NONE ? Optional.empty() : Optional.of(ordinal);
  }

  public Operation read(InternalRow row) {
    if (ordinal == NONE) {
      return hidden.operation(row);
    }
    UTF8String text = row.isNullAt(ordinal) ? null : row.getUTF8String(ordinal);
    byte letter =
        text == null || text.numBytes() != 1
            ? 0
            : Platform.getByte(text.getBaseObject(), text.getBaseOffset());
    switch (letter) {
      case 'I':
        return Operation.INSERT;
      case 'U':
        return Operation.UPDATE;
      case 'D':
        return Operation.DELETE;
      default:
        throw new BadRecordException(
            String.format(
                "The operation in column '%s' is %s, not I, U or D. Map or filter it in the query.",
                name, text == null ? "null" : "'" + text.substring(0, 40) + "'"));
    }
  }
}
