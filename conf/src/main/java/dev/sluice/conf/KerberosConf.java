package dev.sluice.conf;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The job's Kerberos identity. It travels to the clients among their properties. */
public final class KerberosConf {
  public static final String PRINCIPAL_PROPERTY = "sluice.kerberos.principal";
  public static final String KEYTAB_PROPERTY = "sluice.kerberos.keytab";

  static final Section SECTION = new Section("Kerberos");
  private static final Setting<String> PRINCIPAL =
      SECTION.add("principal", Types.TEXT, "Who the job is, such as `etl@EXAMPLE.COM`.").required();
  private static final Setting<String> KEYTAB =
      SECTION
          .add(
              "keytab",
              Types.FILE.map("file", KerberosConf::local),
              "The principal's keytab: on every machine, or shipped with `--files`.")
          .required();

  private KerberosConf() {}

  /** Adds the identity to the job's properties for one kind of client. */
  static void handOn(Values kerberos, Values job, Setting<Map<String, String>> client) {
    Map<String, String> login = new HashMap<>();
    kerberos.find(PRINCIPAL).ifPresent(principal -> login.put(PRINCIPAL_PROPERTY, principal));
    kerberos.find(KEYTAB).ifPresent(keytab -> login.put(KEYTAB_PROPERTY, keytab));
    job.put(client, ClientProperties.merge(job.find(client).orElse(Collections.emptyMap()), login));
  }

  private static String local(String location) {
    try {
      return Locations.localPath(location).toString();
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "a keytab must be a local file. Give an absolute path, and ship the file with --files",
          e);
    }
  }
}
