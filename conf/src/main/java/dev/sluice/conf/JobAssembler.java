package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Builds the model from a parsed tree, with the checks that span sections. */
final class JobAssembler {
  private static final String BROKERS = "bootstrap.servers";

  private final Reading reading;
  private final Values values;
  private final Map<String, Place> sqlNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  JobAssembler(Node root, Reading reading) {
    this.reading = reading;
    this.values = Job.SECTION.read(root, reading);
  }

  Loaded assemble() {
    fillIn(Job.BATCH);
    fillIn(Job.OFFSETS);
    fillIn(Job.STATE);
    name();
    values.find(Job.KERBEROS).ifPresent(this::handOn);
    requireSome(Job.SOURCES, "The job has no Kafka table to read. Declare one with CREATE TABLE.");
    requireSome(Job.PIPELINES, "The job does nothing. Add an INSERT INTO.");
    Job job = new Job(values, reading.secrets, sources(), tables(), Collections.emptyList());
    job.offsets().check(new Checks(values.get(Job.OFFSETS), reading), values.get(Job.STATE));
    job = job.withPipelines(pipelines(job));
    checkDeadLetters(job);
    checkFunctionNames(job);
    return new Loaded(job, reading.problems(), reading.brokenNames);
  }

  private void fillIn(Setting<Values> setting) {
    if (!values.find(setting).isPresent()) {
      values.put(
          setting, SectionReader.defaults(setting.type.sections.get(0), values.place(), reading));
    }
  }

  private void handOn(Values kerberos) {
    KerberosConf.handOn(kerberos, values, Job.KAFKA);
    KerberosConf.handOn(kerberos, values, Job.HBASE);
  }

  private void requireSome(Setting<List<Values>> setting, String inSql) {
    if (values.items(setting).isEmpty() && reading.brokenNames.isEmpty()) {
      new Checks(values, reading)
          .reject(
              setting,
              reading.isSql() ? inSql : "Invalid \"" + setting.key + "\": the list is empty.");
    }
  }

  private void name() {
    List<Values> sinks =
        values.items(Job.PIPELINES).stream()
            .flatMap(pipeline -> pipeline.items(PipelineConf.SINKS).stream())
            .collect(Collectors.toList());
    Optional<Values> commit =
        sinks.stream()
            .filter(sink -> sink.isA(KafkaCommit.SECTION) && sink.has(KafkaCommit.DEST))
            .findFirst();
    // A sink whose type is misspelt may be the one that names the job.
    if (!commit.isPresent() && sinks.stream().noneMatch(Values::isUnreadable)) {
      new Checks(values, reading)
          .require(
              Job.NAME,
              "it identifies the job's offsets"
                  + (reading.isSql() ? ". Write SET name = my-job" : ""));
    }
    if (!values.find(Job.NAME).isPresent()) {
      values.put(Job.NAME, commit.flatMap(sink -> sink.find(KafkaCommit.DEST)).orElse("unnamed"));
    }
  }

  private List<SourceConf> sources() {
    Map<String, String> kafka = values.find(Job.KAFKA).orElse(Collections.emptyMap());
    List<SourceConf> sources = new ArrayList<>();
    for (Values source : values.items(Job.SOURCES)) {
      if (admit(source, source.has(SourceConf.TABLE) ? SourceConf.TABLE : SourceConf.TOPIC)) {
        sources.add(new SourceConf(source, kafka, values.get(Job.ON_ERROR)));
      }
    }
    return sources;
  }

  private List<TableConf> tables() {
    List<TableConf> tables = new ArrayList<>();
    for (Values table : values.items(Job.TABLES)) {
      if (admit(table, TableConf.NAME) && table.isA(TableConf.SECTION)) {
        tables.add(new TableConf(table));
      }
    }
    return tables;
  }

  private List<PipelineConf> pipelines(Job job) {
    List<PipelineConf> pipelines = new ArrayList<>();
    int number = 0;
    for (Values pipeline : values.items(Job.PIPELINES)) {
      number++;
      if (pipeline.isUnreadable() || !claim(pipeline, PipelineConf.TEMP_TABLE)) {
        continue;
      }
      if (PipelineConf.hasQuery(pipeline)) {
        pipelines.add(new PipelineConf(pipeline, number, sinks(pipeline, job)));
      } else {
        pipeline.find(PipelineConf.TEMP_TABLE).ifPresent(reading.brokenNames::add);
      }
    }
    return pipelines;
  }

  private List<SinkConf> sinks(Values pipeline, Job job) {
    OnError onError = values.get(Job.ON_ERROR);
    List<SinkConf> sinks = new ArrayList<>();
    for (Values sink : pipeline.items(PipelineConf.SINKS)) {
      if (!sink.isSound()) {
        continue;
      }
      if (sink.isA(HBaseSinkConf.SECTION)) {
        sinks.add(new HBaseSinkConf(sink, onError, job.table(sink.get(HBaseSinkConf.DEST))));
      } else if (sink.isA(KafkaSinkConf.SECTION)) {
        sinks.add(new KafkaSinkConf(sink, onError, inheritedProperties(sink, job)));
      } else if (sink.isA(ConsoleSinkConf.SECTION)) {
        sinks.add(new ConsoleSinkConf(sink, onError));
      }
    }
    return sinks;
  }

  /** A job that names its brokers only in its sources writes to the first source's cluster. */
  private static Map<String, String> inheritedProperties(Values sink, Job job) {
    boolean hasBrokers =
        job.kafka().containsKey(BROKERS) || MessageSettings.properties(sink).containsKey(BROKERS);
    return hasBrokers || job.sources().isEmpty() ? job.kafka() : job.sources().get(0).kafka();
  }

  private void checkDeadLetters(Job job) {
    for (SourceConf source : job.sources()) {
      checkDeadLetters(job, source, source.onError(), source.topic());
      job.pipelines().stream()
          .flatMap(pipeline -> pipeline.sinks().stream())
          .filter(sink -> sink.values.has(OnError.OVERRIDE))
          .forEach(sink -> checkDeadLetters(job, sink, sink.onError(), source.topic()));
    }
  }

  private void checkDeadLetters(Job job, SectionConf owner, OnError onError, String topic) {
    if (onError.deadLetter().equals(topic)) {
      reading.report(
          (owner.values.has(OnError.OVERRIDE) ? owner : job).place(Job.ON_ERROR.key),
          "Dead letters cannot go to '" + topic + "': the job would read them again without end.");
    }
  }

  private void checkFunctionNames(Job job) {
    Map<String, Place> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (FunctionConf function : job.functions()) {
      Place first = names.putIfAbsent(function.name(), function.place());
      if (first != null) {
        reading.report(
            function.place(),
            "The function '"
                + function.name()
                + "' is already declared on line "
                + first.line()
                + ".");
      }
    }
  }

  /** Takes a name in SQL. Returns false if something else has it. */
  private boolean claim(Values section, Setting<String> setting) {
    Optional<String> name = section.find(setting);
    Place place = section.place(setting.key);
    Place first = name.isPresent() ? sqlNames.putIfAbsent(name.get(), place) : null;
    if (first != null) {
      reading.report(place, Messages.nameUsed(name.get(), first));
    }
    return first == null;
  }

  /** Takes the name of a source or table, and says whether it can be planned. */
  private boolean admit(Values section, Setting<String> name) {
    if (!claim(section, name)) {
      return false;
    }
    if (!section.isSound()) {
      section.find(name).ifPresent(reading.brokenNames::add);
    }
    return section.isSound();
  }
}
