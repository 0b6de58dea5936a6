package dev.sluice.offsets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The {@code file} store. Each write creates the file named after its sequence number, which only
 * one writer can do. A file also carries the latest commits; they move to {@code history/} sixty at
 * a time, so that a day of batches does not become a day of tiny files.
 */
final class FileStore implements OffsetStore {
  private static final String RECORD_NAME = "\\d{19}\\.json";
  private static final String ARCHIVE_NAME = "\\d{19}-\\d{19}\\.json";
  private static final int COMMITS_PER_FILE = 60;
  private static final int RECORDS_KEPT = 3;
  private static final int READ_TRIES = 10;
  private static final Duration DRAFT_LIFE = Duration.ofHours(1);

  private final Directory records;
  private final Directory archive;
  private final Retention retention;

  /** The last file read or written, which saves reading it again before the next write. */
  private @Nullable Contents known;

  FileStore(String location, String job, Duration keep) {
    try {
      Path directory = new Path(location, job);
      this.records = new Directory(directory);
      this.archive = new Directory(new Path(directory, "history"));
    } catch (IOException | IllegalArgumentException e) {
      throw new SluiceException(
          "Cannot use '" + location + "' as 'offsets.path': " + e.getMessage(), e);
    }
    this.retention = new Retention(keep);
  }

  @Override
  public Optional<CommitRecord> read() {
    return newest().map(contents -> contents.record);
  }

  private Optional<Contents> newest() {
    for (int tries = 0; tries < READ_TRIES; tries++) {
      try {
        List<String> names = records.list(RECORD_NAME);
        if (names.isEmpty()) {
          return Optional.empty();
        }
        known = read(records, names.get(names.size() - 1));
        return Optional.of(known);
      } catch (FileNotFoundException replacedMeanwhile) {
        known = null;
      } catch (IOException e) {
        throw failure(e);
      }
    }
    throw new OutageException(
        "The files in " + this + " change faster than they can be read", null);
  }

  @Override
  public boolean replace(@Nullable CommitRecord expected, CommitRecord next) {
    List<Commit> recent = new ArrayList<>();
    if (expected != null) {
      Contents previous = known != null && known.holds(expected) ? known : newest().orElse(null);
      if (previous == null || !previous.holds(expected)) {
        return false;
      }
      recent.addAll(previous.recent);
    }
    try {
      if (expected == null || expected.commit().batch() != next.commit().batch()) {
        archiveIfFull(recent, next);
        recent.add(next.commit());
      }
      return publish(new Contents(next, recent));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void archiveIfFull(List<Commit> recent, CommitRecord next) throws IOException {
    if (recent.size() >= COMMITS_PER_FILE) {
      Commit last = recent.get(recent.size() - 1);
      String name =
          Retention.sortable(last.time().toEpochMilli()) + "-" + Retention.sortable(last.batch());
      CommitRecord closing = new CommitRecord(last, Offsets.NONE, next.lastStamp(), Lease.NONE);
      // A name that is taken holds these same commits, from a write that went no further.
      archive.create(name + ".json", new Contents(closing, recent).bytes());
      recent.clear();
    }
  }

  private boolean publish(Contents contents) throws IOException {
    Lease lease = contents.record.lease();
    String name = Retention.sortable(lease.sequence()) + ".json";
    if (!records.create(name, contents.bytes())) {
      return false;
    }
    // A writer far behind finds its name free again, since old files are removed.
    List<String> names = records.list(RECORD_NAME);
    if (names.indexOf(name) != names.size() - 1) {
      return false;
    }
    known = contents;
    for (String old : names.subList(0, Math.max(0, names.size() - RECORDS_KEPT))) {
      records.delete(old);
    }
    Optional<Instant> cutoff = retention.sweepDue(lease.time());
    if (cutoff.isPresent()) {
      sweep(cutoff.get());
    }
    return true;
  }

  private void sweep(Instant cutoff) throws IOException {
    String oldestKept = Retention.sortable(Math.max(0, cutoff.toEpochMilli()));
    for (String name : archive.list(ARCHIVE_NAME)) {
      if (name.compareTo(oldestKept) < 0) {
        archive.delete(name);
      }
    }
    long abandoned = Instant.now().minus(DRAFT_LIFE).toEpochMilli();
    records.deleteDraftsBefore(abandoned);
    archive.deleteDraftsBefore(abandoned);
  }

  @Override
  public List<Commit> history() {
    List<Commit> commits = new ArrayList<>();
    newest().ifPresent(contents -> commits.addAll(contents.recent));
    try {
      for (String name : archive.list(ARCHIVE_NAME)) {
        commits.addAll(read(archive, name).recent);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return retention.kept(commits);
  }

  private static Contents read(Directory directory, String name) throws IOException {
    return RecordJson.parse(directory.read(name), directory + "/" + name, Contents::of);
  }

  private UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException("Cannot use " + this, cause);
  }

  @Override
  public String toString() {
    return "directory " + records;
  }

  /** One file. */
  private static final class Contents {
    final CommitRecord record;
    final List<Commit> recent;

    Contents(CommitRecord record, List<Commit> recent) {
      this.record = record;
      this.recent = recent;
    }

    static Contents of(JsonNode json) {
      List<Commit> recent = new ArrayList<>();
      json.path("history").forEach(commit -> recent.add(RecordJson.commit(commit)));
      return new Contents(RecordJson.record(json), recent);
    }

    boolean holds(CommitRecord other) {
      return record.lease().token().equals(other.lease().token());
    }

    byte[] bytes() {
      ObjectNode json = RecordJson.toJson(record);
      ArrayNode history = json.putArray("history");
      recent.forEach(commit -> history.add(RecordJson.toJson(commit)));
      return json.toString().getBytes(UTF_8);
    }
  }
}
