package dev.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** A server that the sandbox can run, and the resources that describe it. */
enum Program {
  KAFKA("Kafka Server started"),
  HBASE("Master has completed initialization");

  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.reflect",
          "java.io",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "jdk.internal.misc",
          "jdk.internal.ref",
          "sun.nio.ch");

  private final String readyMessage;

  Program(String readyMessage) {
    this.readyMessage = readyMessage;
  }

  /** What the server logs once it takes requests. */
  String readyMessage() {
    return readyMessage;
  }

  ServerCommand command(String jars, List<String> jvmOptions) {
    List<String> arguments = new ArrayList<>(jvmOptions);
    OPENED_PACKAGES.forEach(
        name -> arguments.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    arguments.addAll(List.of(ServerMain.class.getName(), name()));
    var ownCode = ServerMain.class.getProtectionDomain().getCodeSource().getLocation();
    String classPath = Path.of(Calls.get(ownCode::toURI)) + File.pathSeparator + jars;
    return new ServerCommand(Jvm.executable(), classPath, arguments, Map.of());
  }

  /** The jars that Maven resolved for it. */
  String classPath() {
    return read("-runtime.classpath");
  }

  Properties defaultSettings() {
    Properties settings = new Properties();
    Calls.run(() -> settings.load(new StringReader(read(".properties"))));
    return settings;
  }

  static URL resource(String name) {
    return Objects.requireNonNull(
        Program.class.getResource(name), () -> "The sandbox was built without " + name);
  }

  private String read(String suffix) {
    return Calls.get(() -> {
      try (InputStream in = resource(name().toLowerCase(Locale.ROOT) + suffix).openStream()) {
        return new String(in.readAllBytes(), UTF_8);
      }
    });
  }
}
