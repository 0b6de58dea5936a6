package dev.sluice.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A sandbox's temporary directory, and the processes that live in it. */
final class Workspace implements AutoCloseable {
  /**
   * Removes the directory when its standard input closes, which happens however this JVM ends.
   * Unless told that the servers are gone, it first gives them time to notice the same.
   */
  private static final String JANITOR = "trap '' INT TERM HUP; read -r _ || sleep 2; rm -rf \"$0\"";

  private final Path directory = Calls.get(() -> Files.createTempDirectory("sluice-sandbox-"));
  private final List<ServerProcess> servers = new CopyOnWriteArrayList<>();
  private final Tuning tuning;
  private final Process janitor;

  Workspace(Tuning tuning) {
    this.tuning = tuning;
    janitor = Calls.get(new ProcessBuilder("sh", "-c", JANITOR, directory.toString())::start);
  }

  Path directory() {
    return directory;
  }

  /** A server that is yet to be launched, with a directory of its own. */
  ServerProcess server(String name, ServerCommand command) {
    Path home = Calls.get(() -> Files.createDirectories(directory.resolve(name)));
    ServerProcess server = new ServerProcess(home, command, tuning);
    servers.add(server);
    return server;
  }

  @Override
  public void close() {
    servers.forEach(ServerProcess::kill);
    if (janitor.isAlive()) {
      Calls.run(() -> {
        janitor.getOutputStream().write('\n');
        janitor.getOutputStream().close();
        janitor.waitFor();
      });
    }
  }
}
