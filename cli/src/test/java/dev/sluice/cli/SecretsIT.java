package dev.sluice.cli;

import static dev.sluice.cli.WatchedJob.PLANTED;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Passwords in what commands print. {@link OperationsIT} looks at a running job. */
class SecretsIT extends LiveCase {
  private static final String TEXT =
      """
      "sources": [{"topic": "#", "table": "t", "format": "text", "prop": {%s}}],
      "pipelines": [{"sql": "%s", "sinks": [{"type": "Console"}]}]\
      """;

  @Test
  void aMistakeInSqlDoesNotRepeatASecretLiteral() {
    for (String sql :
        new String[] {"select '${DB_PWD}' from where of", "select explode('${DB_PWD}') from t"}) {
      JobFixture job = job(TEXT.formatted("", sql));
      assertThat(job.sluice("check", "--set", "DB_PWD=" + PLANTED).failedWith(2))
          .contains("job.json")
          .doesNotContainIgnoringCase(PLANTED);
    }
  }

  @Test
  void explainShowsNoSecret() {
    JobFixture job =
        job(
            TEXT.formatted(
                "\"ssl.key.password\": \"" + PLANTED + "-key\"",
                "select md5(concat(value, '${DB_PWD}')), upper('${DB_PWD}') from t where value <> '${DB_PWD}'"));
    String variable = "--set=DB_PWD=" + PLANTED + "-and-a-long-tail".repeat(10);
    assertThat(job.sluice("explain", variable).succeeded().toString())
        .contains(name)
        .doesNotContainIgnoringCase(PLANTED);
    assertThat(job.sluice("explain", variable, "--mermaid").succeeded().toString())
        .contains("md5(concat(value, ")
        .doesNotContainIgnoringCase(PLANTED);
  }

  @Test
  void kafkaCannotQuoteAPieceOfAMisspeltJaasText() {
    for (String options :
        new String[] {"required password=a@%s;", "%s;", "required password=a %s;"}) {
      String properties =
          """
          "security.protocol": "SASL_PLAINTEXT", "sasl.jaas.config": "Login %s\"\
          """
              .formatted(options.formatted(PLANTED));
      JobFixture job = job(TEXT.formatted(properties, "select value from t"));
      assertThat(job.sluice("offsets show").failedWith(1))
          .contains("JAAS")
          .doesNotContainIgnoringCase(PLANTED);
    }
  }

  @Test
  void aRefusedRegistryLoginIsNotRepeated() throws Exception {
    try (GuardedRegistry registry = new GuardedRegistry("etl:right", "\"string\"")) {
      JobFixture job =
          job(
              """
              "sources": [{"topic": "#", "table": "t", "format": "avro", "registry": {"url": "%s"}}],
              "pipelines": [{"sql": "select * from t", "sinks": [{"type": "Console"}]}]\
              """
                  .formatted(registry.url().replace("right", PLANTED)));
      assertThat(job.sluice("check").toString()).contains("401").doesNotContain(PLANTED);
    }
  }

  @Test
  void aSlipOnTheCommandLineIsNotRepeated() {
    JobFixture job = job(TEXT.formatted("", "select value from t"));
    String value = "LOGIN=" + PLANTED;
    for (String[] options :
        new String[][] {
          {"--set", "A=1", value},
          {"--sett", value},
          {"--sett=" + value},
          {"--skip", "--set=" + value}
        }) {
      assertThat(job.sluice("run", options).failedWith(2)).contains("****").doesNotContain(PLANTED);
    }
  }
}
