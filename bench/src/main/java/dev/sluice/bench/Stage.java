package dev.sluice.bench;

import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The ordinary Kafka and HBase that the compatibility cases share, started on first use. */
final class Stage implements AutoCloseable {
  private final Sandbox sandbox = Sandbox.builder().start();
  private @Nullable Servers servers;

  /** With the customers loaded. */
  Servers servers() throws IOException {
    if (servers == null) {
      servers = Servers.of(sandbox);
      servers.loadCustomers();
    }
    return servers;
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
