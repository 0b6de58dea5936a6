package dev.sluice.clients;

import dev.sluice.conf.KerberosConf;
import dev.sluice.conf.SluiceException;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;

/** The job's principal, and where its keytab is on this machine. */
final class Keytab {
  static final String LOGIN_MODULE = "com.sun.security.auth.module.Krb5LoginModule";

  private final String principal;
  private final File file;

  private Keytab(String principal, File file) {
    this.principal = principal;
    this.file = file;
  }

  /** Empty unless the job has a {@code kerberos} section. */
  static Optional<Keytab> in(Map<String, String> properties) {
    String principal = properties.get(KerberosConf.PRINCIPAL_PROPERTY);
    String path = properties.get(KerberosConf.KEYTAB_PROPERTY);
    return principal == null || path == null
        ? Optional.empty()
        : Optional.of(new Keytab(principal, new File(ShippedFiles.locate(path))).checked());
  }

  /** For each of these the JDK would only say that it has nobody to ask for a password. */
  private Keytab checked() {
    if (!file.canRead()) {
      throw new SluiceException(
          "Cannot read the keytab "
              + file
              + ". The driver and every executor need it: ship it with --files, as another copy"
              + " than the one given to --keytab.");
    }
    try {
      if (KeyTab.getUnboundInstance(file).getKeys(new KerberosPrincipal(principal)).length == 0) {
        throw new SluiceException(
            String.format(
                "The keytab %s has no usable key of %s. See what it holds with: klist -ekt %1$s",
                file, principal));
      }
    } catch (IllegalArgumentException e) {
      throw new SluiceException(
          "Cannot use the principal " + principal + ". Write it as name@REALM: " + e.getMessage(),
          e);
    }
    return this;
  }

  /** For {@link #LOGIN_MODULE}. */
  Map<String, String> loginOptions() {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("principal", principal);
    options.put("keyTab", file.getPath());
    options.put("useKeyTab", "true");
    options.put("doNotPrompt", "true");
    return options;
  }

  /** The same in the syntax of a JAAS file. */
  String jaasEntry() {
    return loginOptions().entrySet().stream()
        .map(option -> option.getKey() + "=" + quoted(option.getValue()))
        .collect(Collectors.joining(" ", LOGIN_MODULE + " required ", ";"));
  }

  private static String quoted(String value) {
    return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  @Override
  public String toString() {
    return principal;
  }
}
