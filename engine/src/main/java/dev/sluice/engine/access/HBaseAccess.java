package dev.sluice.engine.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.clients.HBaseClients;
import dev.sluice.conf.KerberosConf;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.TableConf;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * What a job needs of one HBase table, tried with real requests: a table's description takes an
 * administrator's rights. The write that it tries is a delete at timestamp 0 in a row of its own.
 */
final class HBaseAccess {
  private static final byte[] PROBE_ROW = "sluice-access-check".getBytes(UTF_8);

  /** Named by their letters in the HBase shell. */
  enum Right {
    R,
    W
  }

  private final String table;

  /** For each family and right, a column of the job's to try it on. */
  private final Map<String, Map<Right, byte[]>> needs = new TreeMap<>();

  HBaseAccess(String table) {
    this.table = table;
  }

  void need(Right right, String family, byte[] qualifier) {
    needs.computeIfAbsent(family, unused -> new TreeMap<>()).putIfAbsent(right, qualifier);
  }

  void check(Map<String, String> hbase, Set<String> problems) {
    Set<Right> lacking = new TreeSet<>();
    try (Table open = HBaseClients.table(hbase, table)) {
      for (Map.Entry<String, Map<Right, byte[]>> family : needs.entrySet()) {
        for (Map.Entry<Right, byte[]> need : family.getValue().entrySet()) {
          try {
            probe(open, need.getKey(), family.getKey().getBytes(UTF_8), need.getValue());
          } catch (AccessDeniedException e) {
            lacking.add(need.getKey());
          } catch (NoSuchColumnFamilyException e) {
            problems.add(
                problem(
                    "has no family '" + family.getKey() + "'",
                    "alter",
                    Shell.ruby(family.getKey())));
          }
        }
      }
      if (!lacking.isEmpty()) {
        problems.add(refusal(lacking, hbase));
      }
    } catch (TableNotFoundException e) {
      String families =
          needs.keySet().stream()
              .map(family -> Shell.ruby(family.isEmpty() ? TableConf.DEFAULT_FAMILY : family))
              .distinct()
              .collect(Collectors.joining(", "));
      problems.add(problem("does not exist", "create", families));
    } catch (IOException e) {
      throw new OutageException(
          "Cannot reach table '"
              + table
              + "' of the HBase at "
              + HBaseClients.configuration(hbase).get("hbase.zookeeper.quorum"),
          e);
    }
  }

  private static void probe(Table table, Right right, byte[] family, byte[] qualifier)
      throws IOException {
    if (right == Right.W) {
      table.delete(new Delete(PROBE_ROW).addColumns(family, qualifier, 0));
    } else {
      table.exists(
          family.length == 0
              ? new Get(PROBE_ROW)
              : new Get(PROBE_ROW).addColumn(family, qualifier));
    }
  }

  private String problem(String what, String command, String families) {
    return String.format(
        "The HBase table '%s' %s. Correct the job, or in the HBase shell:%n    %s %s, %s",
        table, what, command, Shell.ruby(table), families);
  }

  /**
   * A grant replaces the user's earlier one on the table, so it names every right that is needed.
   */
  private String refusal(Set<Right> lacking, Map<String, String> hbase) throws IOException {
    String user =
        hbase
            .getOrDefault(
                KerberosConf.PRINCIPAL_PROPERTY,
                UserGroupInformation.getCurrentUser().getShortUserName())
            .replaceFirst("[/@].*", "");
    String rights =
        needs.values().stream()
            .flatMap(family -> family.keySet().stream())
            .distinct()
            .sorted()
            .map(Right::name)
            .collect(Collectors.joining());
    return String.format(
        "The job may not %s the HBase table '%s'. An administrator can grant that in the HBase shell:%n    grant %s, '%s', %s",
        lacking.stream()
            .map(right -> right == Right.R ? "read" : "write")
            .collect(Collectors.joining(" or ")),
        table,
        Shell.ruby(user),
        rights,
        Shell.ruby(table));
  }
}
