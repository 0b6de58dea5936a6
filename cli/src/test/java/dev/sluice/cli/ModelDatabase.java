package dev.sluice.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A table of {@code id, status, customer, amount, note} under random transactions. */
final class ModelDatabase {
  /** One row's change. An insert has no before, and a delete no after. */
  record Change(ObjectNode before, ObjectNode after) {
    boolean changesKey() {
      return before != null && after != null && !before.get("id").equals(after.get("id"));
    }
  }

  private static final int KEYS = 10;
  private static final int SPARE_KEY = 99;

  private final Random random;
  private final Map<Integer, ObjectNode> rows = new TreeMap<>();

  ModelDatabase(Random random) {
    this.random = random;
  }

  String jsonLines() {
    return String.join("\n", rows.values().stream().map(ObjectNode::toString).toList());
  }

  /** Applies one transaction, and returns its changes in order. */
  List<Change> transact() {
    int id = random.nextInt(KEYS);
    int other = (id + 1 + random.nextInt(KEYS - 1)) % KEYS;
    if (!rows.containsKey(id)) {
      ObjectNode row = JobFixture.JSON.createObjectNode().put("id", id);
      List.of("status", "customer", "amount", "note").forEach(column -> randomise(row, column));
      return List.of(apply(null, row));
    }
    return switch (random.nextInt(8)) {
      case 0 -> List.of(apply(rows.get(id), null));
      case 1 ->
          rows.containsKey(other)
              ? List.of(move(id, SPARE_KEY), move(other, id), move(SPARE_KEY, other))
              : List.of(move(id, SPARE_KEY), move(SPARE_KEY, other));
      default -> {
        ObjectNode row = rows.get(id).deepCopy();
        for (int i = random.nextInt(2); i < 2; i++) {
          randomise(row, List.of("status", "customer", "amount", "note").get(random.nextInt(4)));
        }
        yield List.of(apply(rows.get(id), row));
      }
    };
  }

  private Change move(int from, int to) {
    return apply(rows.get(from), rows.get(from).deepCopy().put("id", to));
  }

  private Change apply(ObjectNode before, ObjectNode after) {
    if (before != null) {
      rows.remove(before.get("id").asInt());
    }
    if (after != null) {
      rows.put(after.get("id").asInt(), after);
    }
    return new Change(before, after);
  }

  private void randomise(ObjectNode row, String column) {
    if (random.nextInt(6) == 0) {
      row.putNull(column);
      return;
    }
    switch (column) {
      case "status" ->
          row.put(column, List.of("new", "paid", "sent", "void").get(random.nextInt(4)));
      case "customer" -> row.put(column, "c" + random.nextInt(4));
      case "amount" -> row.put(column, random.nextInt(1000));
      default -> row.put(column, "n" + random.nextInt(1000));
    }
  }
}
