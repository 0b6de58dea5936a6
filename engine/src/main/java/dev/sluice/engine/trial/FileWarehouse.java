package dev.sluice.engine.trial;

import dev.sluice.conf.SluiceException;
import dev.sluice.engine.hive.LiveWarehouse;
import dev.sluice.engine.hive.Warehouse;
import dev.sluice.formats.TrialLine;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.json.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Hive tables with the rows of JSON lines. Their types are the metastore's if there is one, and
 * otherwise what the lines suggest.
 */
final class FileWarehouse implements Warehouse {
  private final SparkSession spark;
  private final Map<String, List<Path>> files;
  private final Map<String, Optional<Dataset<Row>>> tables = new HashMap<>();

  /** {@code files} are under the names that the command line gives. */
  FileWarehouse(SparkSession spark, Map<String, List<Path>> files) {
    this.spark = spark;
    this.files = files;
  }

  @Override
  public Optional<Dataset<Row>> table(String name) {
    return tables.computeIfAbsent(name, this::read);
  }

  /** Call it once the job is planned. */
  void requireAllUsed() {
    for (String input : files.keySet()) {
      if (tables.keySet().stream().noneMatch(table -> stands(input, table))) {
        throw new SluiceException("--input " + input + " names no table that the job reads.");
      }
    }
  }

  private static boolean stands(String input, String table) {
    return Warehouse.qualified(input).equals(table)
        || table.substring(table.indexOf('.') + 1).equalsIgnoreCase(input);
  }

  private Optional<Dataset<Row>> read(String name) {
    List<Path> own = new ArrayList<>();
    files.forEach(
        (input, paths) -> own.addAll(stands(input, name) ? paths : Collections.emptyList()));
    Optional<StructType> schema = new LiveWarehouse(spark).table(name).map(Dataset::schema);
    if (own.isEmpty() && !schema.isPresent()) {
      return Optional.empty();
    }
    DataFrameReader reader = spark.read().option("mode", "FAILFAST");
    schema.ifPresent(reader::schema);
    try {
      Dataset<Row> rows = reader.json(spark.createDataset(objects(own), Encoders.STRING()));
      return Optional.of(spark.createDataFrame(rows.collectAsList(), rows.schema()));
    } catch (SluiceException explained) {
      throw explained;
    } catch (Exception e) {
      throw new SluiceException(
          String.format(
              "Cannot read %s as rows of the Hive table %s. Write one JSON object a line. %s",
              own, name, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }

  private static List<String> objects(List<Path> paths) {
    return paths.stream()
        .flatMap(path -> JsonFile.split(TrialLine.read(path)).stream())
        .map(object -> Utf8.decode(object.text(), 0, object.text().length))
        .collect(Collectors.toList());
  }

  @Override
  public boolean isBeingWritten(String name) {
    return false;
  }

  @Override
  public String whyMissing(String name) {
    return "give its rows with --input " + name + "=FILE.";
  }
}
