package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples with state, through {@code try}. */
class StatefulExamplesIT {
  @TempDir Path directory;

  @Test
  void wordCount() throws IOException {
    assertThat(run("word-count", "lines", "lines.txt"))
        .map(row -> row.get("rowkey").asText() + " " + row.get("columns").elements().next())
        .containsExactly("gate 2", "is 1", "open 1", "rises 1", "shut 1", "the 3", "water 1");
  }

  @Test
  void windowedCount() throws IOException {
    List<JsonNode> lines = run("windowed-count", "views", "views.jsonl");
    assertThat(lines.subList(0, 2))
        .map(line -> line.get("value"))
        .map(row -> row.get("page").asText() + " " + row.get("views") + " " + row.get("visitors"))
        .containsExactlyInAnyOrder("home 3 2", "cart 2 2");
    assertThat(lines.subList(2, lines.size())).singleElement().asString().contains("Late", "cy");
  }

  @Test
  void ordersAndPayments() throws IOException {
    assertThat(run("orders-and-payments", "orders", "orders.jsonl", "payments", "payments.jsonl"))
        .map(row ->
            row.get("rowkey").asText()
                + " "
                + row.get("columns")
                    .valueStream()
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .filter(cell -> cell.matches("[a-z]+"))
                    .toList())
        .containsExactly("o1 [card]", "o2 [unpaid]", "o3 [transfer]");
  }

  private List<JsonNode> run(String example, String... tablesAndFiles) throws IOException {
    Path home = JobFixture.ROOT.resolve("examples").resolve(example);
    List<String> options = new ArrayList<>();
    for (int i = 0; i < tablesAndFiles.length; i += 2) {
      options.addAll(
          List.of("--input", tablesAndFiles[i] + "=" + home.resolve(tablesAndFiles[i + 1])));
    }
    return new JobFixture(directory, Files.readString(home.resolve("job.json")))
        .sluice("try", options.toArray(String[]::new))
        .lines();
  }
}
