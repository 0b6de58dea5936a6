package dev.sluice.formats.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.PlainMessage;
import dev.sluice.formats.Decoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DelimitedSourceFormatTest {
  private static final String CSV =
      "'format': 'csv', 'columns': 'id int, name string, note string'";

  @Test
  void onlyAnUnquotedMarkerIsNull() {
    assertThat(Decoding.of(CSV).rows(" ,,")).containsExactly("EVENT null|null|null");
    assertThat(Decoding.of(CSV).rows("'','',")).containsExactly("EVENT null||null");
    assertThat(Decoding.of(CSV + ", 'nullMarker': 'NA'").rows("NA,NA,"))
        .containsExactly("EVENT null|null|");
    assertThat(Decoding.of(CSV + ", 'nullMarker': 'NA'").rows(",'NA',NA"))
        .containsExactly("EVENT null|NA|null");
  }

  @Test
  void ignoresAByteOrderMarkAndALineEnd() {
    assertThat(Decoding.of(CSV).rows("\uFEFF 1 ,a, b\r\n")).containsExactly("EVENT 1|a| b");
  }

  @Test
  void quotingCanBeTurnedOff() {
    assertThat(Decoding.of(CSV + ", 'quote': ''").rows("1,'a,b'"))
        .containsExactly("EVENT 1|\"a|b\"");
  }

  @Test
  void saysWhatIsWrong() {
    Decoding csv = Decoding.of(CSV);

    assertThat(csv.only().refusal("1;a,b;c"))
        .contains("Expected 3 fields but found 2", "\"delimiter\": \";\"");
    assertThat(csv.refusal("1\ta\tb")).contains("\"delimiter\": \"\\t\"");
    assertThat(csv.refusal("1,a,b,c")).contains("found 4", "quoted");
    assertThat(csv.refusal("1,a,'b")).contains("must end with a quote");
    assertThat(csv.refusal("1,'a'x,b")).contains("must end with a quote");
    assertThat(csv.refusal("1,a,b\n2,c,d")).contains("one record");
    assertThat(csv.refusal("x,a,b")).contains("Column 'id'", "'x'");
    assertThat(csv.refusal(PlainMessage.of(null, "1,é,".getBytes(ISO_8859_1))))
        .contains("Column 'name'", "UTF-8");
  }

  @Test
  void readsRandomFieldsWithAnyDelimiter() {
    Random random = new Random(4);
    String[] letters = {"a", "b", "é", "©", "¦", " ", ",", ";", "~", "\"", "\n"};
    for (String delimiter : List.of(",", "¦", "~;~", "\\t")) {
      Decoding csv =
          Decoding.of(
              "'format': 'csv', 'columns': 'a string, b string, c string', 'delimiter': '"
                  + delimiter
                  + "'");
      String separator = delimiter.translateEscapes();
      for (int i = 0; i < 1000; i++) {
        List<String> values = new ArrayList<>();
        List<String> fields = new ArrayList<>();
        for (int field = 0; field < 3; field++) {
          String value =
              random
                  .ints(random.nextInt(3), 0, letters.length)
                  .mapToObj(letter -> letters[letter])
                  .collect(Collectors.joining());
          boolean quoted =
              value.chars().anyMatch(c -> (separator + "\"\n").indexOf(c) >= 0)
                  || random.nextInt(9) == 0;
          values.add(value.isEmpty() && !quoted ? null : value);
          fields.add(quoted ? '"' + value.replace("\"", "\"\"") + '"' : value);
        }
        String record = String.join(separator, fields);

        assertThat(csv.rows(PlainMessage.of(null, record.getBytes(UTF_8))))
            .as(record)
            .containsExactly("EVENT " + String.join("|", values));
      }
    }
  }
}
