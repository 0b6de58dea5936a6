package dev.sluice.formats.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.sluice.core.PlainMessage;
import dev.sluice.formats.Decoding;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonSourceFormatTest {
  private static Decoding json(String columns) {
    return Decoding.of("'format': 'json', 'columns': '" + columns + "'");
  }

  @Test
  void matchesNamesInAnyCaseButPrefersTheExactOne() {
    Decoding json = json("id int, name string, s struct<a:int>");

    assertThat(json.rows("{'ID':1,'Name':'a','S':{'A':2}}")).containsExactly("EVENT 1|a|{2}");
    assertThat(json.rows("{'ID':'x','id':2,'name':'b','NAME':'c','s':{'a':1,'A':2}}"))
        .containsExactly("EVENT 2|b|{1}");
    assertThat(json.rows("{}")).containsExactly("EVENT null|null|null");
  }

  @Test
  void reachesIntoObjectsByDottedNames() {
    Decoding json = json("`a.b.c` int, `a.d` string, a string");

    assertThat(json.rows("{'a':{'B':{'c':1}, 'd':[1.10]}}"))
        .containsExactly("EVENT 1|[1.10]|{\"B\":{\"c\":1}, \"d\":[1.10]}");
    assertThat(json.rows("{'a.b':{'c':2},'a.d':'x'}")).containsExactly("EVENT 2|x|null");
    assertThat(json.rows("{'a':null}")).containsExactly("EVENT null|null|null");
    assertThat(json.refusal("{'a':{'b':5}}")).contains("'a.b.c'", "expected an object", "'5'");
  }

  @Test
  void readsNestedColumnsFromJsonOrFromAStringOfIt() {
    Decoding json = json("t struct<a:array<decimal(30,10)>,m:map<int,string>>");

    assertThat(json.rows("{'t':{'a':[4500000001.512456777,null],'m':{'1':{'x':1.10}},'z':[{}]}}"))
        .containsExactly("EVENT {[4500000001.5124567770,null],[1]=[{\"x\":1.10}]}");
    assertThat(json.rows("{'t':'{\\'a\\':[]}'}")).containsExactly("EVENT {[],null}");
    assertThat(json.refusal("{'t':{'a':3}}"))
        .contains("Column 't'", "field 'a'", "'3'", "not an array");
  }

  @Test
  void namesTheColumnAndValueThatDoNotFitUnlessPruned() {
    Decoding json = json("id int, s string, b binary");

    assertThat(json.refusal("{'id':1.5}"))
        .isEqualTo("Column 'id': cannot read '1.5' as int: it has a fraction");
    assertThat(json.refusal("{'id':true}")).contains("'id'", "'true'");
    assertThat(json.refusal("{'id':[1]}")).contains("'id'", "'[1]'");
    assertThat(json.refusal("{'b':1234}")).contains("'b'", "Base64");
    assertThat(json.refusal("{'s':'\\ud800'}")).contains("'s'", "surrogate");
    assertThat(json.refusal(PlainMessage.of(null, "{\"s\":\"\u00c0\u0080\"}".getBytes(ISO_8859_1))))
        .contains("'s'", "not valid UTF-8");
    assertThat(json.refusal(PlainMessage.of(null, "{\"s\":\"café\"}".getBytes(ISO_8859_1))))
        .contains("UTF-8");
    assertThat(json.only(1).rows("{'id':1.5,'s':'a'}")).containsExactly("EVENT a");
  }

  @Test
  void takesOneObjectAndNothingElse() {
    Decoding json = json("id int");

    assertThat(json.rows("\uFEFF {'id':1}\r\n")).containsExactly("EVENT 1");
    assertThat(json.rows((String) null)).isEmpty();
    assertThat(json.refusal("{'id':1}{'id':2}")).contains("follows the value");
    assertThat(json.refusal("[{'id':1}]")).contains("Expected a JSON object");
    assertThat(json.refusal("null")).contains("Expected a JSON object");
    assertThat(json.refusal("")).contains("Expected a JSON object");
    assertThat(json.only().refusal("{'id':1"))
        .contains("Not valid JSON at byte 7")
        .doesNotContain("REDACTED");
    assertThat(json.refusal("{'x':" + "[".repeat(100_000)))
        .contains("nesting depth", "200")
        .doesNotContain("StreamRead");
  }

  @Test
  void forgetsNamesThatNeverComeAgain() {
    Decoding json = json("id int");
    String padding = "x".repeat(40_000);
    for (int i = 0; i < 3000; i++) {
      assertThat(json.rows("{'" + i + padding + "':0,'id':" + i + "}"))
          .containsExactly("EVENT " + i);
    }
  }

  @Test
  void readsWhatJacksonWritesInAnyOrderAndLayout() throws JsonProcessingException {
    Random random = new Random(3);
    ObjectWriter plain = new ObjectMapper().writer();
    List<ObjectWriter> writers =
        List.of(
            plain, plain.withDefaultPrettyPrinter(), plain.with(JsonWriteFeature.ESCAPE_NON_ASCII));
    List<String> names = List.of("n", "näme", "d", "x", "ok");
    for (int round = 0; round < 30; round++) {
      int[] wanted = IntStream.range(0, 5).filter(i -> random.nextBoolean()).toArray();
      Decoding json =
          json("n bigint, `näme` string, d decimal(20,3), x double, ok boolean").only(wanted);
      for (int i = 0; i < 100; i++) {
        Map<String, Object> object = randomObject(random);
        String expected =
            IntStream.of(wanted)
                .mapToObj(column -> String.valueOf(object.get(names.get(column))))
                .collect(Collectors.joining("|"));
        byte[] message = writers.get(random.nextInt(3)).writeValueAsBytes(object);

        assertThat(json.rows(PlainMessage.of(null, message)))
            .as("%s", object)
            .containsExactly("EVENT " + expected);
      }
    }
  }

  private static Map<String, Object> randomObject(Random random) {
    String[] letters = {"a", "bc", "\"", "\\", "\n", "é", "€", "😀", "}", " "};
    String text =
        random
            .ints(random.nextInt(6), 0, letters.length)
            .mapToObj(i -> letters[i])
            .collect(Collectors.joining());
    List<Map.Entry<String, Object>> members =
        new ArrayList<>(
            List.of(
                Map.entry("n", random.nextLong() >> random.nextInt(64)),
                Map.entry("näme", text),
                Map.entry("d", BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3)),
                Map.entry("x", Double.longBitsToDouble(random.nextLong())),
                Map.entry("ok", random.nextBoolean()),
                Map.entry("n" + text + "_", List.of(Map.of("n", text), 1))));
    if (random.nextInt(4) == 0) {
      Collections.shuffle(members, random);
    }
    Map<String, Object> object = new LinkedHashMap<>();
    members.stream()
        .filter(member -> random.nextInt(8) > 0)
        .forEach(member ->
            object.put(member.getKey(), random.nextInt(8) > 0 ? member.getValue() : null));
    return object;
  }
}
