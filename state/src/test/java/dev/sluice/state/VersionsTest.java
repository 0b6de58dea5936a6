package dev.sluice.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.state.store.Bucket;
import dev.sluice.state.store.BucketPlace;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Chain;
import dev.sluice.state.store.Keys;
import dev.sluice.state.store.StateFiles;
import dev.sluice.state.store.WorkingCopies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionsTest {
  @TempDir Path directory;

  @Test
  void aDisplacedInstanceLeavesTheFilesThatItsSuccessorBuildsOn() throws IOException {
    StateFiles root = new StateFiles(directory.toString());
    Versions displaced = new Versions(root);
    displaced.makeDirectories();
    Version version = withOneFile(displaced.data());
    String first = displaced.write(1, version);
    Versions successor = new Versions(root);
    successor.clean(201, successor.write(200, version), Set.of());

    displaced.clean(2, first, Set.of());

    assertThat(root.child("versions").list()).hasSize(1);
    assertThat(displaced.data().list()).isNotEmpty().isEqualTo(version.files().toList());
  }

  @Test
  void anExecutorThatLacksTheDriversDirectoryWritesNothing() {
    StateFiles elsewhere = new StateFiles(directory.resolve("data").toString());
    assertThatThrownBy(() -> withOneFile(elsewhere))
        .hasMessageContaining("is not there on this host");
    assertThat(directory).isEmptyDirectory();
  }

  private static Version withOneFile(StateFiles data) {
    OperatorState operator = new OperatorState();
    try (Bucket bucket = Bucket.open(new BucketPlace(data, "test", 0, 1), 1, new Chain())) {
      bucket.put(Bytes.of(new byte[] {Keys.ENTRY}), new byte[] {1});
      operator.buckets = List.of(bucket.finish(bucket.timers(0)));
    }
    WorkingCopies.dropAll(data);
    Version version = new Version();
    version.operators.add(operator);
    return version;
  }
}
