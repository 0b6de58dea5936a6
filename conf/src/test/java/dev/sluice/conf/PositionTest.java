package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PositionTest {
  @ParameterizedTest
  @CsvSource({
    "2024-01-02, 2024-01-01T23:00:00Z",
    "2024-07-02 03:04, 2024-07-02T01:04:00Z",
    "2024-01-02T03:04:05.6Z, 2024-01-02T03:04:05.600Z",
    "2024-01-02t03:04:05+08:00, 2024-01-01T19:04:05Z"
  })
  void readsTimes(String text, Instant expected) {
    assertThat(Position.parse(text, ZoneId.of("Europe/Paris")).time()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "2h, PT2H",
    "1.5 Hours, PT90M",
    "1h 30m, PT90M",
    "500ms, PT0.5S",
    "7d, P7D",
    "10 min, PT10M"
  })
  void readsAges(String text, Duration expected) {
    assertThat(Position.parse(text).age()).isEqualTo(expected);
  }

  @Test
  void readsTheOtherKinds() {
    assertThat(Position.parse(" Latest ").kind()).isEqualTo(Position.Kind.LATEST);
    assertThat(Position.parse("batch:12").batch()).isEqualTo(12);
    assertThat(Position.parse("Group:Old:Job").group()).isEqualTo("Old:Job");
    assertThat(Position.parse("a.b:0=120, a.b:1=98,group:0=1").offsets())
        .isEqualTo(Map.of("a.b", Map.of(0, 120L, 1, 98L), "group", Map.of(0, 1L)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "yesterday | not a position",
        "120 | not a position",
        "batch:-1 | not a position",
        "2 months | not a number with a unit",
        "99999d | limit of 100 years",
        "2024-02-30 | not a time",
        "t:0=-1 | not TOPIC:PARTITION=OFFSET",
        "t:0=1,t:0=2 | given twice"
      })
  void namesWhatIsWrong(String text, String message) {
    assertThatThrownBy(() -> Position.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
