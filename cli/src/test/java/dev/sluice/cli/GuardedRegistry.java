package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Map;

/** A schema registry on loopback that asks for a password, and has one schema under every id. */
final class GuardedRegistry implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final String login;
  private final String schema;
  private volatile boolean down;

  /** {@code login} is {@code user:password}. */
  GuardedRegistry(String login, String schema) throws IOException {
    this.login = login;
    this.schema = schema;
    server.createContext("/", this::answer);
    server.start();
  }

  /** With the login in it. */
  String url() {
    return "http://" + login + "@127.0.0.1:" + server.getAddress().getPort();
  }

  void goDown() {
    down = true;
  }

  void comeBack() {
    down = false;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String expected = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    boolean known = expected.equals(exchange.getRequestHeaders().getFirst("Authorization"));
    byte[] body = JobFixture.JSON.writeValueAsBytes(Map.of("id", 1, "schema", schema));
    exchange.sendResponseHeaders(down ? 503 : known ? 200 : 401, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
