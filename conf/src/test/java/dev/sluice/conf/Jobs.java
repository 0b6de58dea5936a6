package dev.sluice.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Small jobs, in files that exist only in memory. */
final class Jobs {
  static final String SOURCE = "topic: 't', columns: 'id int'";
  static final String SINK = "type: 'Console'";

  private Jobs() {}

  /** The top-level keys are on line 1, the source on line 2 and the sink on line 3. */
  static String text(String top, String source, String sink) {
    return """
    {name: 'j', %s
     sources: [{%s}],
     pipelines: [{sql: 'select 1', sinks: [{%s}]}]}
    """
        .formatted(top.isEmpty() ? "" : top + ",", source, sink);
  }

  static String top(String keys) {
    return text(keys, SOURCE, SINK);
  }

  static String source(String keys) {
    return text("", keys, SINK);
  }

  static String sink(String keys) {
    return text("", SOURCE, keys);
  }

  static Resources files(Map<String, String> files) {
    return location -> {
      if (!files.containsKey(location)) {
        throw new NoSuchFileException(location);
      }
      return files.get(location).getBytes(UTF_8);
    };
  }

  static Loaded read(String text, Map<String, String> otherFiles) {
    Map<String, String> files = new HashMap<>(otherFiles);
    files.put("job.json", text);
    return JobFile.read("job.json", Map.of(), files(files));
  }

  static List<String> problems(String text) {
    return read(text, Map.of()).problems().stream().map(Problem::toString).toList();
  }

  static SinkConf firstSink(Job job) {
    return job.pipelines().get(0).sinks().get(0);
  }
}
