package dev.sluice.conf;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** A Confluent schema registry. TLS stores are read with the job, so executors need no copy. */
public final class RegistryConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = new Section("Registry");
  private static final Setting<URI> URL =
      SECTION
          .add(
              "url",
              Types.TEXT.then("URL", RegistryConf::parseUrl),
              "The registry's address. It may hold `user:password@`.")
          .required();
  private static final Setting<String> USER =
      SECTION.add("user", Types.TEXT, "The user for basic authentication.");
  private static final Setting<String> PASSWORD =
      SECTION.add("password", Types.SECRET, "That user's password.");
  private static final Setting<byte[]> TRUSTSTORE =
      SECTION
          .add(
              "truststore", Types.FILE_BYTES, "A JKS or PKCS12 store of the certificates to trust.")
          .derived("the JVM's");
  private static final Setting<String> TRUSTSTORE_PASSWORD =
      SECTION.add("truststorePassword", Types.SECRET, "The trust store's password.");
  private static final Setting<byte[]> KEYSTORE =
      SECTION.add(
          "keystore",
          Types.FILE_BYTES,
          "A JKS or PKCS12 store with the client's key, for mutual TLS.");
  private static final Setting<String> KEYSTORE_PASSWORD =
      SECTION.add("keystorePassword", Types.SECRET, "The password of the key store and its key.");
  private static final Setting<String> SUBJECT =
      SECTION
          .add("subject", Types.TEXT, "The subject that holds the topic's schemas.")
          .derived("`<topic>-value`");

  private final String topic;

  RegistryConf(Values values, String topic) {
    super(values);
    this.topic = topic;
  }

  private static URI parseUrl(String text, Reading reading) {
    try {
      URI url = new URI(text);
      if (!text.matches("(?i)https?://[^/,]+[^,]*")) {
        throw new URISyntaxException(text, "Not one HTTP address");
      }
      userInfo(url, 1).ifPresent(reading.secrets::add);
      return url;
    } catch (URISyntaxException e) {
      // The text is not repeated: a malformed URL can hide a password anywhere.
      throw new IllegalArgumentException("expected one address such as https://registry:8081", e);
    }
  }

  /** Read from the authority, as {@link URI} parses no host that has an underscore. */
  private static Optional<String> userInfo(URI url, int part) {
    String authority = url.getAuthority();
    int at = authority.lastIndexOf('@');
    String[] parts = at < 0 ? new String[0] : authority.substring(0, at).split(":", 2);
    return part < parts.length ? Optional.of(parts[part]) : Optional.empty();
  }

  /** Without user info or a closing slash. */
  public String url() {
    return values.get(URL).toString().replaceFirst("://[^/]*@", "://").replaceFirst("/+$", "");
  }

  public Optional<String> user() {
    return values.has(USER) ? values.find(USER) : userInfo(values.get(URL), 0);
  }

  public Optional<String> password() {
    return values.has(PASSWORD) ? values.find(PASSWORD) : userInfo(values.get(URL), 1);
  }

  /** The file's content. */
  public Optional<byte[]> truststore() {
    return values.find(TRUSTSTORE).map(byte[]::clone);
  }

  public Optional<String> truststorePassword() {
    return values.find(TRUSTSTORE_PASSWORD);
  }

  /** The file's content. */
  public Optional<byte[]> keystore() {
    return values.find(KEYSTORE).map(byte[]::clone);
  }

  public Optional<String> keystorePassword() {
    return values.find(KEYSTORE_PASSWORD);
  }

  public String subject() {
    return values.find(SUBJECT).orElse(topic + "-value");
  }
}
