package dev.sluice.formats.avro;

import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/** GoldenGate's wrapper: a table's name, and a change in one of {@code writerSchemas}. */
final class GenericWrapper implements ChangeDecoder.Program {
  private final ChangeFeed feed;
  private final Function<Schema, ChangeDecoder.Program> compiler;
  private final Map<Object, ChangeDecoder.Program> programs = new HashMap<>();
  private final AvroInput in = new AvroInput();
  private final RecordReader wrapper;
  private final int tableName;
  private final int fingerprint;
  private final int payload;
  private final Step[] steps;

  GenericWrapper(ChangeFeed feed, Schema writer, Function<Schema, ChangeDecoder.Program> compiler) {
    this.feed = feed;
    this.compiler = compiler;
    wrapper = new RecordReader(writer, "", feed.zone);
    tableName = wrapper.readText("table_name");
    payload = read(writer, "payload", Schema.Type.BYTES);
    fingerprint = read(writer, "schema_fingerprint", Schema.Type.LONG);
    steps = new Step[] {wrapper.step(writer)};
  }

  private int read(Schema writer, String name, Schema.Type type) {
    Schema.Field field = writer.getField(name);
    return field == null
        ? RecordReader.NOWHERE
        : wrapper.read(field, Shape.nested(Schema.create(type)));
  }

  static boolean isOne(Schema schema) {
    return schema.getType() == Schema.Type.RECORD
        && schema.getField("table_name") != null
        && schema.getField("payload") != null
        && schema.getField("op_type") == null;
  }

  /** The schema of the source's changes: for a wrapper its table's last, else {@code reader}. */
  static String payloadSchema(String reader, SourceConf source) {
    if (!source.cdc().isPresent() || !isOne(AvroSchemas.parse(reader))) {
      return reader;
    }
    List<String> versions = versionsOf(source.cdcTable().orElse(""), source);
    if (versions.stream().map(text -> AvroSchemas.parse(text).getFullName()).distinct().count()
        != 1) {
      throw new SettingException(
          "writerSchemas",
          "The schema is GoldenGate's generic wrapper. List the table's own schemas in"
              + " \"writerSchemas\", and set \"cdcTable\" if the topic carries several tables.");
    }
    return versions.get(versions.size() - 1);
  }

  private static List<String> versionsOf(String table, SourceConf source) {
    String ending = "." + table.toLowerCase(Locale.ROOT);
    return source.writerSchemas().stream()
        .filter(text -> {
          String name = "." + AvroSchemas.ofSetting("writerSchemas", text).getFullName();
          return table.isEmpty() || name.toLowerCase(Locale.ROOT).endsWith(ending);
        })
        .collect(Collectors.toList());
  }

  @Override
  public Step[] steps() {
    return steps;
  }

  @Override
  public void emit(DecodedRows rows) {
    String table = wrapper.text(tableName).toString();
    if (!feed.table.isNamed("", "", table)) {
      return;
    }
    ChangeDecoder.Program change =
        fingerprint == RecordReader.NOWHERE
            ? programs.computeIfAbsent(table, key -> compiler.apply(onlyVersionOf(table)))
            : programs.computeIfAbsent(
                wrapper.row().getLong(fingerprint),
                key -> compiler.apply(feed.writers.byFingerprint((Long) key)));
    Step.runToEnd(change.steps(), in.reset(wrapper.row().getBinary(payload), 0), Step.NO_ROW);
    change.emit(rows);
  }

  /** The older wrapper's {@code schema_hash} follows no published rule, so it is not used. */
  private Schema onlyVersionOf(String table) {
    List<String> versions = versionsOf(table, feed.source);
    if (versions.size() != 1) {
      throw new BadRecordException(
          String.format(
              "The wrapper has no fingerprint, so \"writerSchemas\" must hold exactly one schema"
                  + " of table '%s', not %d.",
              table, versions.size()));
    }
    return AvroSchemas.parse(versions.get(0));
  }
}
