package dev.sluice.engine.trial;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.Encoding;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.TableConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.engine.plan.HBaseTable;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.formats.json.JsonValueReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Reads an HBase table's rows from JSON objects: {@code rowkey} and a member for each column, which
 * may stand inside {@code columns} as {@code try} prints them. A column that is not declared is
 * text.
 */
final class TableSeed {
  private final Optional<HBaseTable> declared;
  private final ZoneId zone;

  TableSeed(Optional<HBaseTable> declared, ZoneId zone) {
    this.declared = declared;
    this.zone = zone;
  }

  List<Mutation> read(Path file) throws IOException {
    List<Mutation> rows = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
      try {
        while (json.nextToken() != null) {
          addRow(json, rows);
        }
      } catch (BadRecordException | JsonProcessingException e) {
        String reason =
            e instanceof BadRecordException
                ? e.getMessage()
                : ((JsonProcessingException) e).getOriginalMessage();
        throw new SluiceException(
            String.format(
                "%s:%s: cannot read this row: %s",
                file, json.currentLocation().getLineNr(), reason));
      }
    }
    return rows;
  }

  private void addRow(JsonParser json, List<Mutation> rows) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new BadRecordException(
          "write one JSON object a line, such as {\"rowkey\": \"a\", \"name\": \"b\"}.");
    }
    Map<String, byte[]> values = new LinkedHashMap<>();
    readMembers(json, values);
    byte[] key = values.remove(TableConf.ROW_KEY);
    if (key == null || !RowKey.isValid(key)) {
      throw new BadRecordException("it has no \"rowkey\".");
    }
    Put put = new Put(key, 0);
    values.forEach(
        (name, value) -> put.addColumn(column(name).family(), column(name).qualifier(), value));
    if (!put.isEmpty()) {
      rows.add(put);
    }
  }

  private void readMembers(JsonParser json, Map<String, byte[]> values) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
      if (isObject && name.equals("columns") && !find(name).isPresent()) {
        values.remove("dest");
        readMembers(json, values);
        continue;
      }
      CellColumn column = column(name);
      @Nullable Object[] value = {JsonValueReader.of(column.type(), zone).read(json)};
      byte[] bytes = column.codec().encode(new GenericInternalRow(value), 0);
      if (bytes != null) {
        values.put(name.equalsIgnoreCase(TableConf.ROW_KEY) ? TableConf.ROW_KEY : name, bytes);
      }
    }
  }

  private CellColumn column(String name) {
    String family = declared.map(table -> table.conf().family()).orElse(TableConf.DEFAULT_FAMILY);
    return find(name)
        .orElseGet(() -> new CellColumn(name, family, DataTypes.StringType, Encoding.BINARY, zone));
  }

  private Optional<CellColumn> find(String name) {
    Optional<CellColumn> byName =
        declared.flatMap(table -> Columns.find(table.schema(), name).map(table::column));
    return byName.isPresent() ? byName : declared.flatMap(table -> table.cell(name));
  }
}
