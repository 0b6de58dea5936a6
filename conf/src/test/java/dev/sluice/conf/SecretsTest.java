package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void redactsEveryKindOfSecret() {
    String top =
        """
        kafka: {'ssl.key.password': 'one1', 'sasl.jaas.config': 'Login required username="me" password="two2";',
                'client.id': '${file:id}', 'sasl.oauthbearer.token.endpoint.url': 'https://idp'},
        hbase: {type: 'file', path: 'hbase.properties'}\
        """;
    String source =
        "topic: 't', format: 'avro', registry: {url: 'http://me:five5@r', keystorePassword: 'six6'}";
    Loaded loaded =
        Jobs.read(
            Jobs.text(top, source, Jobs.SINK),
            Map.of("id", "three3\n", "hbase.properties", "my.secret=four4"));

    assertThat(loaded.problems()).isEmpty();
    assertThat(
            loaded
                .job()
                .redact("one1 two2 three3 four4 five5 six6 s3a://key:seven@bucket/x https://idp"))
        .isEqualTo("**** **** **** **** **** **** s3a://****@bucket/x https://idp");
  }

  @Test
  void redactsTheDefaultOfAVariableNamedLikeASecret() {
    String top = "kafka: {a: '${apiToken:-one1}', b: '${dbPwd:-two2}', c: '${BYPASS:-open}'}";
    Job job =
        Jobs.read(Jobs.text(top, "topic: 't', format: 'text'", Jobs.SINK), Map.of()).validJob();

    assertThat(job.redact("one1 two2 open")).isEqualTo("**** **** open");
  }

  @Test
  void aVeryShortSecretLeavesOtherWordsAlone() {
    String top = "kafka: {'ssl.key.password': 'a'}";
    Job job =
        Jobs.read(Jobs.text(top, "topic: 't', format: 'text'", Jobs.SINK), Map.of()).validJob();
    assertThat(job.redact("Kafka refused 'a'")).isEqualTo("Kafka refused '****'");
  }

  @Test
  void keepsSecretsOutOfProblems() {
    String top =
        "timeZone: '${file:zone}', 'batch.interval': '${file:zone}', 'offsets.store': '${file:zone}'";
    String source =
        "topic: 't', format: 'avro', schema: 'ftp://me:hunter2@h/s', registry: {url: 'http://me:hun/ter2 @r'}";

    assertThat(Jobs.read(Jobs.text(top, source, Jobs.SINK), Map.of("zone", "Hunter2")).problems())
        .hasSize(5)
        .allSatisfy(problem -> assertThat(problem.toString()).doesNotContain("ter2"));
    assertThat(Jobs.problems("{kafka: {password: hunter2}}"))
        .containsExactly("job.json:1: Cannot parse the JSON: a value lacks its quotes.");
  }
}
