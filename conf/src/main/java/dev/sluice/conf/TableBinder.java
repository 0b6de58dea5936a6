package dev.sluice.conf;

import dev.sluice.conf.TableProperties.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Completes a job's tree from the tables that it names: its own {@code CREATE TABLE}s, and those in
 * the metastore. Mistakes in the tree are left for the assembler to find.
 */
final class TableBinder {
  private static final String TYPE = "type";
  private static final String DEST = "dest";

  private final Reading reading;
  private final TableDirectory directory;

  TableBinder(Reading reading, Metastore metastore, List<StoredTable> declared) {
    this.reading = reading;
    this.directory = new TableDirectory(reading, metastore);
    declared.forEach(directory::declare);
  }

  Node bind(Node job) {
    String key = job.find("piplines").isPresent() ? "piplines" : Job.PIPELINES.key;
    List<Node> pipelines = job.itemsOf(key);
    for (Node source : job.itemsOf(Job.SOURCES.key)) {
      Setting<String> name =
          source.find(SourceConf.TABLE.key).isPresent() ? SourceConf.TABLE : SourceConf.TOPIC;
      directory.reserve(text(source, name.key));
    }
    job.itemsOf(Job.TABLES.key).stream()
        .filter(table -> !text(table, TYPE).equalsIgnoreCase(HiveTableConf.SECTION.typeName()))
        .forEach(table -> directory.reserve(text(table, TableConf.NAME.key)));
    pipelines.forEach(pipeline -> directory.reserve(text(pipeline, PipelineConf.TEMP_TABLE.key)));
    findReads(pipelines);
    Node bound =
        job.mapItems(key, pipeline -> pipeline.mapItems(PipelineConf.SINKS.key, this::sink));
    return withInterval(withTables(bound));
  }

  /** Plain names come first, so that {@code db.t} cannot take a name that another table has. */
  private void findReads(List<Node> pipelines) {
    List<Node.Member> names = new ArrayList<>();
    for (Node pipeline : pipelines) {
      PipelineConf.queryOf(pipeline, reading)
          .ifPresent(query ->
              new TableNames(query.text)
                  .all()
                  .forEach(name -> names.add(Node.member(name, pipeline.place, ""))));
    }
    names.sort(Comparator.comparing(name -> name.key.contains(".")));
    names.forEach(
        name -> directory.find(name.key, name.place).ifPresent(table -> table.read = true));
  }

  private Node sink(Node written) {
    if (written.kind != Node.Kind.OBJECT) {
      return written;
    }
    Optional<Section> said =
        reading.quietly(
            () -> Section.byType(PipelineConf.SINKS.type.sections).parse(text(written, TYPE)));
    if (written.find(TYPE).isPresent() && !said.isPresent()) {
      return written;
    }
    Optional<DeclaredTable> table = destination(written, said);
    Optional<Section> kind = said.isPresent() ? said : table.flatMap(DeclaredTable::sinkKind);
    if (!kind.isPresent()) {
      return reading.isSql() ? withoutTable(written, table) : written;
    }
    List<Node.Member> members =
        new ArrayList<>(
            reading.isSql() ? FlatKeys.nest(kind.get(), written.members) : written.members);
    if (!said.isPresent()) {
      members.add(Node.member(TYPE, written.place, kind.get().typeName()));
    }
    table.ifPresent(found -> found.written = true);
    Node sink =
        Node.object(
            written.place, table.map(found -> found.sink(kind.get(), members)).orElse(members));
    return InsertColumns.resolve(sink, kind.get(), reading).mapItems(SinkConf.JOIN.key, this::join);
  }

  /** A sink that says its type passes over a table of another kind with the same name. */
  private Optional<DeclaredTable> destination(Node sink, Optional<Section> said) {
    boolean hasNoTable =
        said.filter(
                kind -> kind.equals(ConsoleSinkConf.SECTION) || kind.equals(KafkaCommit.SECTION))
            .isPresent();
    return hasNoTable
        ? Optional.empty()
        : directory
            .find(text(sink, DEST), sink.place)
            .filter(table -> !said.isPresent() || table.sinkKind().equals(said));
  }

  private Node join(Node join) {
    String key = "source";
    return directory
        .find(text(join, key), join.place)
        .filter(table -> table.is(Storage.HBASE) && table.ddl.isShared())
        .map(table -> join.mapItems(key, unused -> table.ddl.name.value))
        .orElse(join);
  }

  /** The console. After a mistake it stands in, so that the query is still checked. */
  private Node withoutTable(Node written, Optional<DeclaredTable> table) {
    String name = text(written, DEST);
    Section console = ConsoleSinkConf.SECTION;
    List<Node.Member> members =
        new ArrayList<>(
            Collections.singleton(Node.member(TYPE, written.place, console.typeName())));
    if (!table.isPresent() && name.equalsIgnoreCase(console.typeName())) {
      members.addAll(FlatKeys.nest(console, written.members));
    } else if (!reading.brokenNames.contains(name)) {
      String remedy =
          directory
              .nearest(name)
              .filter(unused -> !table.isPresent())
              .map(other -> "Did you mean '" + other + "'?")
              .orElse(
                  "Declare it with CREATE TABLE, or add WITH (type = 'HBaseWrite') or WITH (type = 'KafkaWrite').");
      reading.report(
          written.place,
          "Cannot insert into '" + name + "': it is no Kafka or HBase table. " + remedy);
    }
    return InsertColumns.resolve(Node.object(written.place, members), console, reading);
  }

  private Node withTables(Node job) {
    List<Node> sources = new ArrayList<>();
    List<Node> tables = new ArrayList<>();
    for (DeclaredTable table : directory.tables()) {
      if (table.isSource()) {
        sources.add(table.source());
      } else if (table.is(Storage.HBASE) || table.is(Storage.HIVE)) {
        tables.add(table.table());
      }
    }
    return job.withItems(Job.SOURCES.key, sources).withItems(Job.TABLES.key, tables);
  }

  /** The shortest that a source asks for, unless the job sets its own. */
  private Node withInterval(Node job) {
    String key = "batch.interval";
    List<Duration> asked =
        directory.tables().stream()
            .filter(DeclaredTable::isSource)
            .map(table -> table.properties.interval())
            .filter(Optional::isPresent)
            .map(Optional::get)
            .collect(Collectors.toList());
    if (asked.isEmpty()
        || job.find(key).isPresent()
        || job.find(Job.BATCH.key).flatMap(batch -> batch.find("interval")).isPresent()) {
      return job;
    }
    long millis = Collections.min(asked).toMillis();
    return job.with(Node.member(key, job.place, millis / 1000 + "s" + millis % 1000 + "ms"));
  }

  private String text(Node object, String key) {
    return object.find(key).map(reading::peek).orElse("");
  }
}
