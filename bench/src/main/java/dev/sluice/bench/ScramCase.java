package dev.sluice.bench;

import dev.sluice.bench.cluster.Tls;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/** SASL/SCRAM over TLS, with the right password and with a wrong one. */
final class ScramCase {
  private static final String MECHANISM = "SCRAM-SHA-512";
  private static final String MODULE =
      "org.apache.kafka.common.security.scram.ScramLoginModule required";
  private static final String PASSWORD = "right-scram-password";
  private static final String WRONG = "wrong-scram-password";

  private ScramCase() {}

  static void run(Stage stage, Spark spark) throws Exception {
    try (Sandbox files = Sandbox.builder().start()) {
      Tls tls = Tls.create(files.directory());
      try (Sandbox sandbox = tls.broker(Sandbox.builder(), MECHANISM, MODULE + ";").start()) {
        KafkaServers kafka = sandbox.kafka();
        var hashing = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        var user = new UserScramCredentialUpsertion("etl", hashing, PASSWORD);
        kafka.admin().alterUserScramCredentials(List.of(user)).all().get();
        MainJob job =
            MainJob.loaded(new Servers(kafka.bootstrapServers(), kafka, stage.servers().hbase()));
        Spark shipping = spark.with("--files", tls.trustStore().toString());

        shipping.submitToFail(
            job.run(),
            job.arguments(file -> JobEdits.set(file, "kafka", client(tls, WRONG))),
            "Authentication failed");
        Logs.forbid(Logs.of(job.run()), "the driver", WRONG);

        job.runAndCheck(shipping, file -> JobEdits.set(file, "kafka", client(tls, PASSWORD)));
        Logs.forbid(Logs.of(job.run()), "the driver", PASSWORD);
        Logs.forbid(Logs.of(job.run()), "the driver", Tls.PASSWORD);
      }
    }
  }

  private static Map<String, String> client(Tls tls, String password) {
    Map<String, String> client = new HashMap<>(tls.client());
    client.put("sasl.mechanism", MECHANISM);
    client.put("sasl.jaas.config", MODULE + " username=\"etl\" password=\"" + password + "\";");
    return client;
  }
}
