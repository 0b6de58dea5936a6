package dev.sluice.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The web server of a driver on this machine. */
final class SparkUi {
  private static final Pattern LINK = Pattern.compile("href=\"(/[^\"#]*|batch\\?[^\"]*)");
  private static final int MOST_OF_A_KIND = 12;
  private static final List<String> RESOURCES =
      List.of(
          "",
          "/environment",
          "/jobs",
          "/stages?details=true",
          "/allexecutors",
          "/executors/driver/threads",
          "/storage/rdd",
          "/sql",
          "/streaming/statistics",
          "/streaming/batches");

  private final HttpClient http =
      HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();
  private final URI root;
  private final String application;

  SparkUi(int port) throws IOException, InterruptedException {
    this.root = URI.create("http://127.0.0.1:" + port);
    String all = "/api/v1/applications";
    this.application = all + "/" + JobFixture.json(page(all)).get(0).path("id").asText();
  }

  String page(String path) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(root.resolve(path)).build();
    return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
  }

  /** One of the application's resources in the REST API. */
  JsonNode api(String resource) throws IOException, InterruptedException {
    return JobFixture.json(page(application + resource));
  }

  /** A job's metrics from Spark's {@code MetricsServlet} sink; for a timer, how often it ran. */
  Map<String, Double> metrics(String job) throws IOException, InterruptedException {
    String prefix = ".driver.sluice." + job + ".";
    Map<String, Double> values = new TreeMap<>();
    for (JsonNode kind : JobFixture.json(page("/metrics/json/"))) {
      for (Map.Entry<String, JsonNode> metric : kind.properties()) {
        int at = metric.getKey().indexOf(prefix);
        if (at >= 0) {
          JsonNode value =
              metric.getValue().path(metric.getValue().has("count") ? "count" : "value");
          values.put(metric.getKey().substring(at + prefix.length()), value.asDouble());
        }
      }
    }
    return values;
  }

  /** The REST API, and every kind of page that links lead to, by path. */
  Map<String, String> everything() throws IOException, InterruptedException {
    Deque<String> waiting =
        new ArrayDeque<>(
            List.of("/jobs/", "/metrics/json/", "/executors/threadDump/?executorId=driver"));
    RESOURCES.forEach(resource -> waiting.add(application + resource));
    Map<String, String> pages = new TreeMap<>();
    Map<String, Integer> kinds = new HashMap<>();
    while (!waiting.isEmpty()) {
      String path = waiting.remove();
      // Other links only sort a table, fetch a style sheet, or kill a job.
      boolean wanted = !path.matches(".*(/static/|/kill|[.&]sort|[.]page|[.]desc).*");
      if (wanted
          && !pages.containsKey(path)
          && kinds.merge(path.replaceFirst("/?\\?.*", ""), 1, Integer::sum) <= MOST_OF_A_KIND) {
        pages.put(path, page(path));
        LINK.matcher(pages.get(path))
            .results()
            .forEach(link ->
                waiting.add(
                    URI.create(path).resolve(link.group(1).replace("&amp;", "&")).toString()));
      }
    }
    return pages;
  }
}
