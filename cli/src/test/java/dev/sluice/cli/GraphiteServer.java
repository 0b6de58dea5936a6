package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Collects on loopback what Spark's Graphite sink sends. */
final class GraphiteServer implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private volatile String received = "";

  GraphiteServer() throws IOException {
    new Thread(this::listen, "graphite").start();
  }

  int port() {
    return server.getLocalPort();
  }

  /** The lines of the connections that have ended. */
  String received() {
    return received;
  }

  private void listen() {
    while (!server.isClosed()) {
      try (Socket sender = server.accept()) {
        received += new String(sender.getInputStream().readAllBytes(), UTF_8);
      } catch (IOException closed) {
        return;
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
