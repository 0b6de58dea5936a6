package dev.sluice.formats.avro;

import dev.sluice.conf.RegistryConf;
import dev.sluice.conf.SluiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** A registry's own trust store and key store. */
final class RegistryTls {
  private RegistryTls() {}

  /** Null if the registry has neither, so that the JVM's settings apply. */
  static @Nullable SSLSocketFactory socketFactory(RegistryConf conf) {
    if (!conf.truststore().isPresent() && !conf.keystore().isPresent()) {
      return null;
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys(conf), trust(conf), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new SluiceException("Cannot set up TLS for the schema registry: " + e.getMessage(), e);
    }
  }

  private static KeyManager @Nullable [] keys(RegistryConf conf) throws GeneralSecurityException {
    if (!conf.keystore().isPresent()) {
      return null;
    }
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(
        load("keystore", conf.keystore().get(), conf.keystorePassword()),
        conf.keystorePassword().orElse("").toCharArray());
    return keys.getKeyManagers();
  }

  private static TrustManager @Nullable [] trust(RegistryConf conf)
      throws GeneralSecurityException {
    if (!conf.truststore().isPresent()) {
      return null;
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(load("truststore", conf.truststore().get(), conf.truststorePassword()));
    return trust.getTrustManagers();
  }

  /** The JVM's default type of store reads both JKS and PKCS12. */
  private static KeyStore load(String setting, byte[] content, Optional<String> password)
      throws GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    try {
      store.load(new ByteArrayInputStream(content), password.map(String::toCharArray).orElse(null));
      if (store.size() == 0) {
        throw new IOException("it shows no entries");
      }
    } catch (IOException e) {
      throw new SluiceException(
          String.format(
              "Cannot open the registry's %s: %s. Check %sPassword, and that it is JKS or PKCS12.",
              setting, e.getMessage(), setting),
          e);
    }
    return store;
  }
}
