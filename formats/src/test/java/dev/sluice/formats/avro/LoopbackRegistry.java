package dev.sluice.formats.avro;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;

/** Answers a registry's REST calls from a table, and records them. */
final class LoopbackRegistry implements AutoCloseable {
  record Answer(int status, Object body) {}

  record Call(String request, String authorization, String schema) {}

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final List<Call> calls = new CopyOnWriteArrayList<>();
  private final Map<String, Answer> answers = new ConcurrentHashMap<>();
  private final HttpServer server;

  /** Clients are cached per URL, and ports are reused. */
  private final String prefix = "/" + UUID.randomUUID();

  private LoopbackRegistry(HttpServer server) {
    this.server = server;
    server.createContext(prefix, this::handle);
    server.start();
  }

  static LoopbackRegistry plain() throws IOException {
    return new LoopbackRegistry(HttpServer.create(ANY_PORT, 0));
  }

  static LoopbackRegistry withMutualTls(SSLContext context) throws IOException {
    HttpsServer server = HttpsServer.create(ANY_PORT, 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            var tls = context.getDefaultSSLParameters();
            tls.setNeedClientAuth(true);
            parameters.setSSLParameters(tls);
          }
        });
    return new LoopbackRegistry(server);
  }

  String url() {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://localhost:" + server.getAddress().getPort() + prefix;
  }

  void answer(String request, int status, Object body) {
    answers.put(request, new Answer(status, body));
  }

  void schema(int id, String schema) {
    answer("GET /schemas/ids/" + id, 200, Map.of("schema", schema));
  }

  List<String> requests() {
    return calls.stream().map(Call::request).toList();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getRawPath().substring(prefix.length());
      String request = exchange.getRequestMethod() + " " + path;
      String schema = JSON.readTree(exchange.getRequestBody()).path("schema").asText();
      calls.add(new Call(request, exchange.getRequestHeaders().getFirst("Authorization"), schema));
      Answer answer = answers.getOrDefault(request, new Answer(404, Map.of("error_code", 40403)));
      byte[] body = JSON.writeValueAsBytes(answer.body);
      exchange.sendResponseHeaders(answer.status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
