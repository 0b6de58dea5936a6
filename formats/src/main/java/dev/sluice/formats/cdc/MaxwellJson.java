package dev.sluice.formats.cdc;

import dev.sluice.core.DecodedRows;

/** Maxwell's envelope: the row in {@code data}, and the former values of changes in {@code old}. */
final class MaxwellJson extends JsonEnvelope {
  private final JsonImage data;
  private final JsonImage old;
  private final Image before;

  MaxwellJson(JsonTable json) {
    super(json);
    data = new JsonImage(json);
    old = new JsonImage(json);
    before = old.or(data);
  }

  @Override
  void reset() {
    data.clear();
    old.clear();
  }

  @Override
  Step member(String name) {
    switch (name) {
      case "data":
        return data::read;
      case "old":
        return old::read;
      default:
        return binlogMember(name);
    }
  }

  @Override
  void emit(DecodedRows rows) {
    String type = operation("type");
    if (isNotice(type) || isOtherTable()) {
      return;
    }
    switch (type) {
      case "insert":
      case "bootstrap-insert":
        changes.insert(data.orNone(), kafkaKey, rows);
        break;
      case "update":
        changes.update(before, data.orNone(), kafkaKey, rows);
        break;
      case "delete":
        changes.delete(data.orNone(), kafkaKey, rows);
        break;
      case "truncate":
      case "table-truncate":
        throw ChangeRows.truncated();
      default:
        throw ChangeRows.unknownOperation(operation.excerpt());
    }
  }

  private static boolean isNotice(String type) {
    switch (type) {
      case "bootstrap-start":
      case "bootstrap-complete":
      case "heartbeat":
      case "database-create":
      case "database-alter":
      case "database-drop":
      case "table-create":
      case "table-alter":
      case "table-drop":
        return true;
      default:
        return false;
    }
  }
}
