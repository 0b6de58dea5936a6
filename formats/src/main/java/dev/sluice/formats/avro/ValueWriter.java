package dev.sluice.formats.avro;

import java.io.IOException;
import org.apache.avro.io.Encoder;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** Writes one value of a row, struct or array as Avro. */
interface ValueWriter {
  void write(SpecializedGetters row, int ordinal, Encoder out) throws IOException;
}
