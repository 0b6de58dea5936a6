package dev.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.PlainMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialInputTest {
  private static final String JSON = "'format': 'json', 'columns': 'id int'";
  private static final String CSV = "'format': 'csv', 'columns': 'id int, full_name string'";

  @TempDir Path directory;

  private TrialInput input(String settings, byte[] content) throws IOException {
    return TrialInput.of(
        Decoding.source(settings), ZoneOffset.UTC, Files.write(directory.resolve("in"), content));
  }

  private TrialInput input(String settings, String content) throws IOException {
    return input(settings, content.replace('\'', '"').getBytes(UTF_8));
  }

  /** Each message as its line, then its rows or "bad". */
  private List<String> read(String settings, String content) throws IOException {
    TrialInput input = input(settings, content);
    Decoding decoding = Decoding.of(settings);
    return input.messages().stream()
        .map(message ->
            input.line(message.offset())
                + " "
                + (decoding.refusal(message) == null ? decoding.rows(message) : "bad"))
        .toList();
  }

  @Test
  void readsJsonHoweverItIsLaidOut() throws IOException {
    assertThat(read(JSON, "\uFEFF{'id':1}\r\n \r\n{'id':\r\n{'id':2} x\r{'id':3}"))
        .containsExactly("1 [EVENT 1]", "3 bad", "4 bad", "5 [EVENT 3]");
    assertThat(read(JSON, "{\n 'id': 1\n}\n{\n 'id': 2\n}\n"))
        .containsExactly("1 [EVENT 1]", "4 [EVENT 2]");
    assertThat(read(JSON, "[\n{'id': 1},\n{'id': 2}]\n"))
        .containsExactly("2 [EVENT 1]", "3 [EVENT 2]");
    assertThat(read(JSON, "[ ]")).isEmpty();
    assertThat(read(JSON, "")).isEmpty();
  }

  @Test
  void leavesOutAHeaderAndEmptyRows() throws IOException {
    assertThat(read(CSV, "\uFEFFID,'Full Name'\r\n1,'a\r\nb'\r\n,\r\n\r\n2,5' disk\r\n3,'c\r\n4,d"))
        .containsExactly("2 [EVENT 1|a\r\nb]", "6 [EVENT 2|5\" disk]", "7 bad", "8 [EVENT 4|d]");
    assertThat(read(CSV, "1,a")).containsExactly("1 [EVENT 1|a]");
  }

  @Test
  void aHeaderSaysWhichFieldIsWhich() throws IOException {
    assertThat(read(CSV, "full_name,remark,id,\n'a,''b',x,1,\n,,2,"))
        .containsExactly("2 [EVENT 1|a,\"b]", "3 [EVENT 2|null]");
    assertThatThrownBy(() -> read(CSV, "id, full_name\n1, a"))
        .hasMessageContaining("\"delimiter\": \", \"");
    assertThat(read(CSV + ", 'delimiter': ', '", "id, full_name\n1, a"))
        .containsExactly("2 [EVENT 1|a]");
    assertThatThrownBy(() -> read(CSV, "full_name,id\na,b,1"))
        .hasMessageContainingAll("in:2", "3 fields", "header has 2");
    assertThatThrownBy(() -> read(CSV.replace("id int", "id int, age int"), "id,full_name\n1,a"))
        .hasMessageContainingAll("in:1", "header has no 'age'");
  }

  @Test
  void textAndBytesAreWholeLines() throws IOException {
    assertThat(read("'format': 'text'", " é \r\n\nb"))
        .containsExactly("1 [EVENT  é ]", "3 [EVENT b]");
    assertThat(read("'format': 'bytes'", "ab\n{'topic.value': null}"))
        .containsExactly("1 [EVENT 6162]", "2 []");
  }

  @Test
  void aLineMayGiveTheWholeMessage() throws IOException {
    List<PlainMessage> messages =
        input(
                CSV,
                """
                {'topic.key': 'k\\n', 'topic.value': '1,a', 'topic.timestamp': '1970-01-01 00:00:02', 'topic.headers': {'h': 'v'}}
                {'topic.key': {'id': 1}, 'topic.value': null}
                """)
            .messages();

    assertThat(messages.get(0).key()).asString(UTF_8).isEqualTo("k\n");
    assertThat(messages.get(0).value()).asString(UTF_8).isEqualTo("1,a");
    assertThat(messages.get(0).timestamp()).isEqualTo(2000);
    assertThat(messages.get(0).headers().get(0).value()).asString(UTF_8).isEqualTo("v");
    assertThat(messages.get(1).key()).asString(UTF_8).isEqualTo("{\"id\": 1}");
    assertThat(messages.get(1).value()).isNull();
    assertThatThrownBy(() -> input(JSON, "\n{'topic.key': 1, 'value': 2}"))
        .hasMessageContainingAll("in:2", "topic.value");
  }

  @Test
  void namesAWrongEncoding() {
    assertThatThrownBy(() -> input(JSON, "{}".getBytes(UTF_16)))
        .hasMessageContaining("Save it as UTF-8");
  }
}
