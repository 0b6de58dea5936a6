package dev.sluice.formats.cdc;

import dev.sluice.formats.Utf8;
import dev.sluice.formats.json.Span;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import java.util.stream.Stream;

/** Debezium's stand-in for an unchanged value, as JSON has it for each type of column. */
final class Placeholders {
  private static final byte[] TEXT = Utf8.encode(DebeziumType.PLACEHOLDER);
  private static final byte[][] SPELLINGS = spellings();

  private Placeholders() {}

  static boolean matches(Span value) {
    if (value.to() - value.from() < TEXT.length || !value.hasValue()) {
      return false;
    }
    for (byte[] spelling : SPELLINGS) {
      if (value.is(spelling)) {
        return true;
      }
    }
    return false;
  }

  private static byte[][] spellings() {
    String text = DebeziumType.PLACEHOLDER;
    String binary = Base64.getEncoder().encodeToString(TEXT);
    String map = "{\"" + text + "\":\"" + text + "\"}";
    return Stream.of(
            text,
            binary,
            "[\"" + text + "\"]",
            "[\"" + binary + "\"]",
            "[\"" + UUID.nameUUIDFromBytes(TEXT) + "\"]",
            Arrays.toString(TEXT).replace(" ", ""),
            map,
            map.replace("\"", "\\\""))
        .map(Utf8::encode)
        .toArray(byte[][]::new);
  }
}
