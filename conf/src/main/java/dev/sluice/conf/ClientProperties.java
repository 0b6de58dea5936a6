package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** Properties for a Kafka or HBase client: an object, or a file that the object names. */
final class ClientProperties {
  private static final Type<Map<String, String>> INLINE = Types.mapOf("properties", Types.VERBATIM);
  private static final Pattern SHOUTED = Pattern.compile("(hbase\\.)?[A-Z][A-Z0-9._-]*");
  private static final Section FILE = new Section("Properties file");
  private static final Setting<String> PATH =
      FILE.add("path", Types.FILE_TEXT, "A Java properties file.").required();

  static final Type<Map<String, String>> TYPE =
      Type.of("properties", ClientProperties::read, Shape.MAP);

  static {
    FILE.add("type", Types.word(Words.only("file")), "Marks the object as naming a file.");
  }

  private ClientProperties() {}

  /** The properties of {@code base}, overridden by those of {@code own}. */
  static Map<String, String> merge(Map<String, String> base, Map<String, String> own) {
    Map<String, String> merged = new LinkedHashMap<>(base);
    merged.putAll(own);
    return Collections.unmodifiableMap(merged);
  }

  private static Map<String, String> read(Node node, Reading reading) {
    node.members.stream()
        .filter(member -> SHOUTED.matcher(member.key).matches())
        .forEach(member ->
            reading.report(
                member.place,
                "The client would ignore \""
                    + member.key
                    + "\": its properties depend on letter case. Spell it as its manual does."));
    boolean namesFile = node.members.stream().anyMatch(m -> FILE.settings.containsKey(m.key));
    Map<String, String> properties =
        namesFile ? load(FILE.read(node, reading)) : INLINE.read(node, reading);
    properties.forEach(reading.secrets::addProperty);
    return properties;
  }

  private static Map<String, String> load(Values file) {
    if (!file.isSound()) {
      throw new AlreadyReported();
    }
    Properties loaded = new Properties();
    try {
      loaded.load(new StringReader(file.get(PATH)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> properties = new LinkedHashMap<>();
    loaded
        .stringPropertyNames()
        .forEach(key -> properties.put(key, loaded.getProperty(key).trim()));
    return Collections.unmodifiableMap(properties);
  }
}
