package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnListsTest {
  private static final List<String> NAMES =
      List.of("a%d", "after.uid%d", "cf:q%d", "名%d", "`a, b%d`", "`x``y:<%d`");
  private static final List<String> TYPES =
      List.of(
          "int",
          "DECIMAL(12, 2)",
          "decimal (5,1)",
          "map<string, array<int>>",
          "struct<a:int,\n`b,>`: struct<c int>>");

  @Test
  void readsEverySpellingAlike() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      StringBuilder text = new StringBuilder(pick(random, List.of("", "\n", "# a, comment\n")));
      List<String> expected = new ArrayList<>();
      for (int i = random.nextInt(5); i >= 0; i--) {
        String name = pick(random, NAMES).formatted(i);
        String type = pick(random, TYPES);
        expected.add(name.replaceAll("^`|`$", "").replace("``", "`") + "|" + type);
        text.append(name).append(pick(random, List.of(" ", "\t ", ":", ": ", " : "))).append(type);
        text.append(pick(random, List.of(",", " , ", ",\n", "\n", "\n\n  ", "\n,")));
      }

      assertThat(ColumnLists.parse(text.toString()))
          .as(text.toString())
          .extracting(column -> column.name() + "|" + column.type())
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "a int, b | 'b' is not a name and a type",
        "a int, A string | listed twice",
        "a array<int, b int | not closed",
        "a int> | closes no bracket",
        "`a int | backtick is not closed",
        ", | lists no column",
        "{\"type\": \"record\"} | For an Avro schema"
      })
  void namesWhatIsWrong(String text, String message) {
    assertThatThrownBy(() -> ColumnLists.parse(text)).hasMessageContaining(message);
  }

  @Test
  void limitsNesting() {
    assertThatThrownBy(() -> ColumnLists.parse("a " + "array<".repeat(33) + "int" + ">".repeat(33)))
        .hasMessageContaining("limit of 32");
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
