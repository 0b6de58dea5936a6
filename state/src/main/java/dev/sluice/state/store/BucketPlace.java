package dev.sluice.state.store;

/** Which bucket of which operator, and where its files are. */
public final class BucketPlace {
  final StateFiles files;
  final int number;
  final int buckets;
  private final String operator;

  public BucketPlace(StateFiles files, String operator, int number, int buckets) {
    this.files = files;
    this.operator = operator;
    this.number = number;
    this.buckets = buckets;
  }

  @Override
  public String toString() {
    return files + "/" + operator + "/" + number;
  }
}
