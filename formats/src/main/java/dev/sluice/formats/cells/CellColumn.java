package dev.sluice.formats.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.conf.Encoding;
import java.io.Serializable;
import java.time.ZoneId;
import org.apache.spark.sql.types.DataType;

/** Where and how one column is kept in HBase. Sent to executors. */
public final class CellColumn implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] family;
  private final byte[] qualifier;
  private final DataType type;
  private final CellCodec codec;

  /** A name of the form {@code cf:q} picks its own family. */
  public CellColumn(
      String name, String defaultFamily, DataType type, Encoding encoding, ZoneId zone) {
    int colon = name.indexOf(':');
    this.family = (colon > 0 ? name.substring(0, colon) : defaultFamily).getBytes(UTF_8);
    this.qualifier = (colon > 0 ? name.substring(colon + 1) : name).getBytes(UTF_8);
    this.type = type;
    this.codec = CellCodec.of(encoding, type, zone);
  }

  public byte[] family() {
    return family;
  }

  public String familyName() {
    return new String(family, UTF_8);
  }

  public byte[] qualifier() {
    return qualifier;
  }

  public DataType type() {
    return type;
  }

  public CellCodec codec() {
    return codec;
  }

  /** The {@code cf:q} form. */
  @Override
  public String toString() {
    return familyName() + ":" + new String(qualifier, UTF_8);
  }
}
