package dev.sluice.sandbox;

import java.util.List;
import java.util.Map;

/** How a server's JVM is started. The arguments are JVM options, a main class, and then its own. */
public record ServerCommand(
    String java, String classPath, List<String> arguments, Map<String, String> environment) {}
