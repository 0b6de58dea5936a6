package dev.sluice.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.bench.cluster.KerberosServers;
import dev.sluice.bench.cluster.Sites;
import dev.sluice.bench.cluster.Tls;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A live job on two workers that outlasts three tickets. An open connection would need no new
 * ticket, so Kafka has clients authenticate again, and HBase's connections close when idle.
 */
final class KerberosCase {
  private static final Duration LIFETIME = Duration.ofSeconds(15);
  private static final int LIFETIMES = 3;
  private static final int WAVES = 10;

  private KerberosCase() {}

  static void run(Spark spark) throws Exception {
    try (KerberosServers secure = KerberosServers.start(LIFETIME);
        Workers workers = new Workers(spark)) {
      Servers servers =
          new Servers(secure.kafka().bootstrapServers(), secure.kafka(), secure.hbase());
      servers.putCustomers();
      MainJob job = MainJob.withEmptyTopic(servers);
      Path site = secure.directory().resolve("hbase-site.xml");
      Sites.write(site, secure.hbase().properties());
      Spark shipping =
          workers
              .spark()
              .withJvmOption("-Djava.security.krb5.conf=" + secure.clientKrb5())
              .with("--files", site + "," + secure.keytab() + "," + secure.tls().trustStore());
      List<String> live = job.arguments(file -> secure(file, secure)).subList(0, 2);
      try (Submission submission = new Submission(shipping, job.run(), live)) {
        feed(job, submission);
        submission.sendSigterm();
        submission.awaitSuccess();
      }
      job.check();
      checkLogs(job.run(), workers);
    }
  }

  /** The keytab is not beside the job, so every process must find the one that was shipped. */
  private static void secure(ObjectNode job, KerberosServers secure) {
    job.remove("hbase");
    String keytab = secure.keytab().getFileName().toString();
    JobEdits.set(job, "kerberos", Map.of("principal", KerberosServers.JOB, "keytab", keytab));
    JobEdits.set(job, "kafka", secure.tls().client());
    JobEdits.set(
        job,
        "kafka",
        Map.of(
            "sasl.kerberos.min.time.before.relogin", "1000",
            "sasl.kerberos.ticket.renew.window.factor", "0.5"));
    JobEdits.set(
        job, "hbase", Map.of("hbase.ipc.client.connection.minIdleTimeBeforeClose", "1000"));
    JobEdits.offsetsInHBase(job);
    JobEdits.exactlyOnce(job);
  }

  /** Every process has logged in by the first commit. The last wave comes three lifetimes later. */
  private static void feed(MainJob job, Submission submission) {
    int size = MainJob.RECORDS / WAVES;
    for (int wave = 0; wave < WAVES; wave++) {
      Instant next = Instant.now();
      job.send(wave * size, (wave + 1) * size);
      submission.await("the commit of wave " + wave, job::isCaughtUp);
      Instant due =
          (wave == 0 ? Instant.now() : next)
              .plus(LIFETIME.multipliedBy(LIFETIMES).dividedBy(WAVES - 1));
      if (wave < WAVES - 1) {
        submission.await("the next wave", () -> Instant.now().isAfter(due));
      }
    }
  }

  private static void checkLogs(Run run, Workers workers) throws Exception {
    List<String> logs = new ArrayList<>(workers.executorLogs());
    if (logs.size() != 2) {
      throw new IllegalStateException("There were " + logs.size() + " executors, not two");
    }
    logs.add(Logs.of(run));
    for (String log : logs) {
      Logs.require(log, "a driver or executor", "Logged in for HBase", LIFETIMES + 1);
      Logs.require(log, "a driver or executor", "Initiating re-login", LIFETIMES);
      Logs.forbid(log, "a driver or executor", Tls.PASSWORD);
    }
  }
}
