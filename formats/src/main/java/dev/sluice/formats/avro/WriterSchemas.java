package dev.sluice.formats.avro;

import dev.sluice.conf.Framing;
import dev.sluice.conf.RegistryConf;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** How a source's messages name the schema that wrote them. Sent to executors. */
final class WriterSchemas implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Framing framing;
  private final String assumed;
  private final Map<Long, String> byFingerprint = new HashMap<>();
  private final @Nullable RegistryConf registry;
  private final boolean isTrial;

  private WriterSchemas(
      Framing framing,
      String assumed,
      List<String> others,
      @Nullable RegistryConf registry,
      boolean isTrial) {
    this.isTrial = isTrial;
    this.framing = framing;
    this.assumed = assumed;
    this.registry = registry;
    List<String> all = new ArrayList<>(others);
    all.add(assumed);
    all.forEach(this::add);
  }

  static WriterSchemas of(SourceConf conf, String reader) {
    return new WriterSchemas(
        conf.framing(), reader, conf.writerSchemas(), conf.registry().orElse(null), false);
  }

  /** Bare messages of one schema. */
  static WriterSchemas only(String schema) {
    return new WriterSchemas(Framing.PLAIN, schema, Collections.emptyList(), null, false);
  }

  /** The messages of a trial file, which are bare and have text for keys. */
  static WriterSchemas ofTrial(SourceConf conf, String schema) {
    return new WriterSchemas(Framing.PLAIN, schema, conf.writerSchemas(), null, true);
  }

  /** The schema that gives a source its columns: its file's, else its subject's latest. */
  static String readerOf(SourceConf conf) {
    String text = conf.avroSchema().orElseGet(() -> latest(conf.registry().get()));
    AvroSchemas.ofSetting("schema", text);
    return text;
  }

  private static String latest(RegistryConf registry) {
    return SchemaRegistry.of(registry).latest(registry.subject()).toString();
  }

  private void add(String text) {
    Schema schema = AvroSchemas.ofSetting("writerSchemas", text);
    String twin = byFingerprint.put(SchemaNormalization.parsingFingerprint64(schema), text);
    if (twin != null && !meanings(AvroSchemas.parse(twin)).equals(meanings(schema))) {
      throw new SettingException(
          "writerSchemas",
          "Two schemas of "
              + schema.getFullName()
              + " differ only in their logical types, so messages cannot tell them apart.");
    }
  }

  private static List<String> meanings(Schema schema) {
    List<String> meanings = new ArrayList<>();
    addMeanings(Shape.nested(schema), meanings);
    return meanings;
  }

  private static void addMeanings(Shape shape, List<String> meanings) {
    Logical logical = Logical.of(shape.schema);
    meanings.add(
        logical
            + (logical == Logical.DECIMAL ? " " + Logical.decimal(shape.schema).getScale() : ""));
    shape.members.forEach(member -> addMeanings(member, meanings));
  }

  boolean isTrial() {
    return isTrial;
  }

  Framing framing() {
    return framing;
  }

  /** The schema of a message that names none. */
  Schema assumed() {
    return AvroSchemas.parse(assumed);
  }

  SchemaRegistry registry() {
    return SchemaRegistry.of(Objects.requireNonNull(registry));
  }

  Schema byFingerprint(long fingerprint) {
    String text = byFingerprint.get(fingerprint);
    if (text == null) {
      throw new BadRecordException(
          String.format(
              "No Avro schema has the message's fingerprint, %016x. Add its file to writerSchemas.",
              fingerprint));
    }
    return AvroSchemas.parse(text);
  }
}
