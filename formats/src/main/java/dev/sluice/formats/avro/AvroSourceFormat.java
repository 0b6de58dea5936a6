package dev.sluice.formats.avro;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.SourceFormat;
import java.time.ZoneId;
import org.apache.spark.sql.types.StructType;

/** Avro messages as a stream of events, one row each. */
public final class AvroSourceFormat implements SourceFormat {
  private static final long serialVersionUID = 1L;

  private final String reader;
  private final WriterSchemas writers;
  private final ZoneId zone;

  AvroSourceFormat(String reader, WriterSchemas writers, ZoneId zone) {
    this.reader = reader;
    this.writers = writers;
    this.zone = zone;
  }

  /** Also for change feeds. Asks the registry only if the columns can come from nowhere else. */
  public static SourceFormat of(SourceConf conf, ZoneId zone) {
    if (conf.cdc().isPresent() && !conf.avroSchema().isPresent() && !conf.columns().isEmpty()) {
      return new ChangeFeed(conf, null, WriterSchemas.of(conf, "\"null\""), zone);
    }
    String reader = WriterSchemas.readerOf(conf);
    return of(conf, reader, WriterSchemas.of(conf, reader), zone);
  }

  static SourceFormat of(SourceConf conf, String reader, WriterSchemas writers, ZoneId zone) {
    if (conf.cdc().isPresent()) {
      return new ChangeFeed(conf, reader, writers, zone);
    }
    SourceFormat events = new AvroSourceFormat(reader, writers, zone);
    return conf.columns().isEmpty() ? events : new DeclaredColumns(events, conf, zone);
  }

  @Override
  public StructType schema() {
    return shape().columns();
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    Shape shape = shape();
    Target target = Target.of(shape, columns);
    FrameReader<Step[]> frames =
        new FrameReader<>(
            writers,
            FrameReader.VALUE_ID_HEADER,
            writer -> new Step[] {new Resolver(zone).resolve(writer, shape, target)});
    return (message, rows) -> {
      byte[] value = message.value();
      if (value != null) {
        frames.read(frames.open(value, message.headers()), rows.add(Operation.EVENT));
      }
    };
  }

  private Shape shape() {
    return Shape.flattened(AvroSchemas.parse(reader));
  }
}
