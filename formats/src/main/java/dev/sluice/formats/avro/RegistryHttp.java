package dev.sluice.formats.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.RegistryConf;
import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.util.Base64;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Calls a registry, and sorts its failures into outages and mistakes. Thread-safe. */
final class RegistryHttp {
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
  private static final int READ_TIMEOUT_MILLIS = 30_000;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final RegistryConf conf;
  private final @Nullable SSLSocketFactory tls;

  RegistryHttp(RegistryConf conf) {
    this.conf = conf;
    tls = RegistryTls.socketFactory(conf);
  }

  /**
   * Gets {@code path}, or posts {@code body} to it. Returns null if the registry itself says that
   * there is no such schema, subject or version.
   */
  @Nullable JsonNode call(String path, @Nullable JsonNode body) {
    try {
      HttpURLConnection connection = open(path);
      if (body != null) {
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", MEDIA_TYPE);
        try (OutputStream out = connection.getOutputStream()) {
          JSON.writeValue(out, body);
        }
      }
      int status = connection.getResponseCode();
      return judge(conf.url() + path, status, answer(connection, status));
    } catch (IOException e) {
      if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
        throw new SluiceException(
            String.format(
                "Cannot trust the schema registry at %s: %s. Check the registry's truststore.",
                conf.url(), e.getMessage()),
            e);
      }
      throw new OutageException("Cannot reach the schema registry at " + conf.url() + ": " + e, e);
    }
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(conf.url() + path).toURL().openConnection();
    connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    connection.setReadTimeout(READ_TIMEOUT_MILLIS);
    // A redirect could carry the password to another host.
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Accept", MEDIA_TYPE + ", application/json");
    if (conf.user().isPresent()) {
      byte[] credentials =
          (conf.user().get() + ":" + conf.password().orElse("")).getBytes(StandardCharsets.UTF_8);
      connection.setRequestProperty(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
    }
    if (tls != null && connection instanceof HttpsURLConnection) {
      ((HttpsURLConnection) connection).setSSLSocketFactory(tls);
    }
    return connection;
  }

  private static JsonNode answer(HttpURLConnection connection, int status) throws IOException {
    try (InputStream in =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? connection.getInputStream()
            : connection.getErrorStream()) {
      return in == null ? MissingNode.getInstance() : JSON.readTree(in);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  private static @Nullable JsonNode judge(String url, int status, JsonNode answer) {
    String answered = "The schema registry answered " + status + " to " + url;
    if (status == HttpURLConnection.HTTP_OK) {
      if (!answer.isObject()) {
        // A reply cut short, or a proxy's page.
        throw new OutageException(answered + ", but not with JSON", null);
      }
      return answer;
    }
    if (status >= HttpURLConnection.HTTP_INTERNAL_ERROR
        || status == HttpURLConnection.HTTP_CLIENT_TIMEOUT
        || status == TOO_MANY_REQUESTS) {
      throw new OutageException(answered, null);
    }
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      throw new SluiceException(answered + ". Check the registry's user, password and rights.");
    }
    // A bare 404 means a wrong URL, which must not make every record a bad one.
    if (answer.path("error_code").asInt() / 100 == HttpURLConnection.HTTP_NOT_FOUND) {
      return null;
    }
    throw new SluiceException(
        status > HttpURLConnection.HTTP_NOT_FOUND && answer.has("message")
            ? answered + ": " + answer.get("message").asText()
            : answered + ". Check the registry's url.");
  }
}
