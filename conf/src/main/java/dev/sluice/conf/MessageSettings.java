package dev.sluice.conf;

import java.util.Collections;
import java.util.Map;

/** The settings that Kafka sources and Kafka sinks share. */
final class MessageSettings {
  static final String WITH_AVRO = "\"format\": \"avro\"";

  static final Setting<Map<String, String>> PROP =
      new Setting<>(
          "prop", ClientProperties.TYPE, "Kafka client properties, over the job's `kafka`.");
  static final Setting<Format> FORMAT =
      new Setting<>(
              "format",
              Types.word(
                  Words.of(Format.class)
                      .and("csv", Format.DELIMITED)
                      .and("data", Format.DELIMITED)
                      .and("dat", Format.DELIMITED)),
              "The layout of a message's value. The last three words also mean `delimited`.")
          .orElse("json");
  static final Setting<Values> REGISTRY =
      new Setting<>(
          "registry",
          Types.section(RegistryConf.SECTION),
          "The schema registry of Confluent-framed Avro.");
  static final Setting<Framing> FRAMING =
      new Setting<>(
              "framing", Types.word(Framing.class), "What precedes the Avro record in a message.")
          .derived("`confluent` with a `registry`, else `plain`");

  private MessageSettings() {}

  static void declareIn(Section section) {
    section.add(PROP);
    section.add(FORMAT);
    section.add(REGISTRY);
    section.add(FRAMING);
    DelimitedConf.declareIn(section);
    section.add(OnError.OVERRIDE);
  }

  static void check(Checks checks) {
    DelimitedConf.check(checks, FORMAT);
    if (checks.isNot(FORMAT, Format.AVRO)) {
      checks.onlyWith(WITH_AVRO, REGISTRY, FRAMING);
    } else if (checks.is(FRAMING, Framing.CONFLUENT)) {
      checks.require(REGISTRY, "Confluent framing names schemas by their ids in a registry");
    } else if (checks.values.find(FRAMING).isPresent()) {
      checks.onlyWith("\"framing\": \"confluent\"", REGISTRY);
    }
  }

  static Framing framing(Values values) {
    return values.find(FRAMING).orElse(values.has(REGISTRY) ? Framing.CONFLUENT : Framing.PLAIN);
  }

  static Map<String, String> properties(Values values) {
    return values.find(PROP).orElse(Collections.emptyMap());
  }
}
