package dev.sluice.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FlatObjectsTest {
  private static final String[] PIECES = {"", "plain", "é€", "}", "{", "\"", "\\", "|z[]"};

  @Test
  void findsTheTrueEndOrGivesUp() {
    Random random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (int member = random.nextInt(4); member > 0; member--) {
        object.put(
            "m" + member, "x".repeat(random.nextInt(9)) + PIECES[random.nextInt(PIECES.length)]);
      }
      if (random.nextInt(8) == 0) {
        object.putObject("inner");
      }
      String text = object.toString();
      byte[] json = (text + ",\"op\":\"c\"}").getBytes(UTF_8);
      boolean flat = !text.substring(1, text.length() - 1).matches(".*[{}\\\\].*");

      assertThat(FlatObjects.end(json, 1, json.length))
          .as(text)
          .isEqualTo(flat ? text.getBytes(UTF_8).length - 1 : -1);
    }
  }
}
