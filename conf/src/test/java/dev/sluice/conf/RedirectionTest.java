package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RedirectionTest {
  private final Job job =
      JobFile.parse(
          Jobs.text(
              "tables: [{name: 'd', table: 'real', family: 'g', encoding: 'text'}]",
              Jobs.SOURCE,
              "type: 'HBaseWrite', dest: 'd'}, {type: 'KafkaWrite', dest: 'out', delivery: 'exactly-once'"));

  @Test
  void keepsOnlyTheSinksNamedWithTheirLayout() {
    Job replay = job.redirect(Map.of("d", "copy"));

    assertThat(replay.pipelines().get(0).sinks()).hasSize(1);
    HBaseSinkConf sink = (HBaseSinkConf) Jobs.firstSink(replay);
    assertThat(sink.table()).isEqualTo("copy");
    assertThat(sink.family()).isEqualTo("g");
    assertThat(sink.encoding("a")).isEqualTo(Encoding.TEXT);
  }

  @Test
  void staysOutOfTheLiveJobsTransactions() {
    KafkaSinkConf sink = (KafkaSinkConf) Jobs.firstSink(job.redirect(Map.of("out", "copy")));

    assertThat(sink.dest()).isEqualTo("copy");
    assertThat(sink.delivery()).isEqualTo(KafkaSinkConf.Delivery.AT_LEAST_ONCE);
  }

  @Test
  void refusesLiveAndUnknownDestinations() {
    for (Map<String, String> live :
        List.of(Map.of("d", "D"), Map.of("d", "default:real"), Map.of("out", "out"))) {
      assertThatThrownBy(() -> job.redirect(live))
          .hasMessageContaining("the live job writes there");
    }
    assertThatThrownBy(() -> job.redirect(Map.of("x", "y")))
        .hasMessageContaining("The destinations are d, out.");
  }
}
