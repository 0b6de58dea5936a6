package dev.sluice.formats.avro;

import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.SourceFormats;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A stream of events whose {@code columns} pick among the schema's, and may retype them. */
final class DeclaredColumns implements SourceFormat {
  private static final long serialVersionUID = 1L;

  private final SourceFormat avro;
  private final SourceConf source;
  private final ZoneId zone;
  private final StructType declared;
  private final int[] origins;

  DeclaredColumns(SourceFormat avro, SourceConf source, ZoneId zone) {
    this.avro = avro;
    this.source = source;
    this.zone = zone;
    declared = SourceFormats.columns(source);
    origins = origins(declared, avro.schema());
  }

  /** The place of each declared column among those that the schema offers. */
  static int[] origins(StructType declared, StructType offered) {
    return Arrays.stream(declared.fieldNames())
        .mapToInt(name -> Columns.find(offered, name).orElseThrow(() -> unknown(name, offered)))
        .toArray();
  }

  private static SettingException unknown(String name, StructType offered) {
    return new SettingException(
        "columns",
        String.format(
            "The Avro schema has no column '%s'. It has %s.",
            name, Arrays.toString(offered.fieldNames())));
  }

  @Override
  public StructType schema() {
    return declared;
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    int[] needed = Arrays.stream(columns).map(i -> origins[i]).distinct().sorted().toArray();
    StructField[] offered = avro.schema().fields();
    int[] places = new int[columns.length];
    Conversion[] conversions = new Conversion[columns.length];
    for (int i = 0; i < columns.length; i++) {
      int origin = origins[columns[i]];
      places[i] = Arrays.binarySearch(needed, origin);
      conversions[i] =
          Conversion.of(
              offered[origin].dataType(), declared.apply(columns[i]).dataType(), source, zone);
    }
    MessageDecoder decoder = avro.decoder(needed);
    DecodedRows decoded =
        new DecodedRows(
            new StructType(
                Arrays.stream(needed).mapToObj(i -> offered[i]).toArray(StructField[]::new)));
    return (message, rows) -> {
      decoded.clear();
      decoder.decode(message, decoded);
      if (decoded.size() == 0) {
        return;
      }
      InternalRow row = rows.add(Operation.EVENT);
      for (int i = 0; i < columns.length; i++) {
        try {
          conversions[i].copyOrNull(decoded.row(0), places[i], row, i);
        } catch (BadRecordException e) {
          throw Misfit.inColumn(declared.apply(columns[i]).name(), e);
        }
      }
    };
  }
}
