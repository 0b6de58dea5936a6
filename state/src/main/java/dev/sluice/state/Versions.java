package dev.sluice.state;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.conf.Job;
import dev.sluice.state.store.StateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The versions in one job's state directory, and the removal of what none of them needs. */
public final class Versions {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SUFFIX = ".json";

  /** All of the latest versions are kept, and of older ones this many, evenly spread in time. */
  private static final int LATEST = 100;

  private static final int SPREAD = 96;

  private final StateFiles versions;
  private final StateFiles data;
  private final Map<String, Set<String>> filesByVersion = new HashMap<>();

  Versions(StateFiles root) {
    this.versions = root.child("versions");
    this.data = root.child("data");
  }

  static StateFiles root(String statePath, String job) {
    return new StateFiles(statePath).child("state").child(job);
  }

  /** Whether a version that a commit names can still be restored. */
  public static boolean isKept(Job job, String version) {
    return job.statePath()
        .map(path -> new Versions(root(path, job.name())).has(version))
        .orElse(false);
  }

  private boolean has(String version) {
    try {
      return versions.exists(version + SUFFIX);
    } catch (IOException e) {
      throw versions.failure(e);
    }
  }

  void makeDirectories() {
    try {
      versions.makeDirectory();
      data.makeDirectory();
    } catch (IOException e) {
      throw data.failure(e);
    }
  }

  StateFiles data() {
    return data;
  }

  Version read(String name) {
    String file = name + SUFFIX;
    try (InputStream in = versions.open(file)) {
      JsonNode json = JSON.readTree(in);
      int format = json.path("format").asInt();
      if (format > Version.FORMAT) {
        throw versions.tooNew(file, format);
      }
      if (format < Version.FORMAT) {
        throw versions.damaged(
            file, "it is no state file of format version " + Version.FORMAT, null);
      }
      return JSON.treeToValue(json, Version.class);
    } catch (JsonProcessingException e) {
      throw versions.damaged(file, e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw versions.failure(e);
    }
  }

  String write(long batch, Version version) {
    String name = StateFiles.newName(batch);
    try (OutputStream out = versions.create(name + SUFFIX)) {
      out.write(JSON.writeValueAsBytes(version));
    } catch (IOException e) {
      throw versions.failure(e);
    }
    return name;
  }

  /** Which of these versions, oldest first, are still worth keeping. */
  static Map<String, Long> thin(Map<String, Long> times, long now, Duration keep) {
    long spacing = Math.max(1, keep.toMillis() / SPREAD);
    Map<String, Long> kept = new LinkedHashMap<>();
    Set<Long> periods = new HashSet<>();
    int later = times.size();
    for (Map.Entry<String, Long> version : times.entrySet()) {
      boolean firstOfPeriod = periods.add(version.getValue() / spacing);
      if ((--later < LATEST || firstOfPeriod) && now - version.getValue() <= keep.toMillis()) {
        kept.put(version.getKey(), version.getValue());
      }
    }
    return kept;
  }

  /**
   * Removes what batches before this one wrote and no kept version needs. Later files stay, since
   * they may be those of an instance that has taken over.
   */
  void clean(long batch, String current, Set<String> earlier) throws IOException {
    List<String> listed = versions.list();
    if (!current.isEmpty() && !listed.contains(current + SUFFIX)) {
      // Such an instance has removed it, and may still build on its files.
      return;
    }
    Set<String> kept = new HashSet<>(earlier);
    kept.add(current);
    Set<String> needed = new HashSet<>();
    filesByVersion.keySet().retainAll(kept);
    for (String file : listed) {
      String name = file.replace(SUFFIX, "");
      if (kept.contains(name)) {
        needed.addAll(
            filesByVersion.computeIfAbsent(
                name, unused -> read(name).files().map(String::intern).collect(toSet())));
      } else if (StateFiles.batchOf(file) < batch) {
        versions.delete(file);
      }
    }
    for (String file : data.list()) {
      if (StateFiles.batchOf(file) < batch && !needed.contains(file)) {
        data.delete(file);
      }
    }
  }
}
