package dev.sluice.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.ModelDatabase.Change;
import java.util.Map;

/** Writes a change as each capture tool does. */
enum Envelope {
  DEBEZIUM {
    @Override
    ObjectNode write(String operation, ObjectNode before, ObjectNode after) {
      ObjectNode message =
          object().put("op", Map.of("insert", "c", "update", "u", "delete", "d").get(operation));
      message.putObject("source").put("db", "shop").put("table", "orders");
      return message.<ObjectNode>set("before", before).set("after", after);
    }
  },
  OGG {
    @Override
    ObjectNode write(String operation, ObjectNode before, ObjectNode after) {
      ObjectNode message =
          object()
              .put("table", "SHOP.ORDERS")
              .put("op_type", operation.substring(0, 1).toUpperCase());
      for (String side : new String[] {"before", "after"}) {
        ObjectNode image = side.equals("before") ? before : after;
        if (image != null) {
          ObjectNode upper = message.putObject(side);
          image
              .properties()
              .forEach(column -> upper.set(column.getKey().toUpperCase(), column.getValue()));
        }
      }
      return message;
    }
  },
  CANAL {
    @Override
    ObjectNode write(String operation, ObjectNode before, ObjectNode after) {
      ObjectNode message =
          object()
              .put("database", "shop")
              .put("table", "orders")
              .put("isDdl", false)
              .put("type", operation.toUpperCase());
      message.putArray("data").add(asText(after == null ? before : after));
      if (operation.equals("update")) {
        message.putArray("old").add(asText(changed(before, after)));
      }
      return message;
    }
  },
  MAXWELL {
    @Override
    ObjectNode write(String operation, ObjectNode before, ObjectNode after) {
      ObjectNode message =
          object().put("database", "shop").put("table", "orders").put("type", operation);
      message.set("data", after == null ? before : after);
      return operation.equals("update") ? message.set("old", changed(before, after)) : message;
    }
  };

  abstract ObjectNode write(String operation, ObjectNode before, ObjectNode after);

  String full(Change change) {
    return write(
            change.before() == null ? "insert" : change.after() == null ? "delete" : "update",
            change.before(),
            change.after())
        .toString();
  }

  /** An update with the changed columns and those named, or a delete with the key alone. */
  String partial(Change change, String... alwaysSent) {
    if (change.before() == null) {
      return full(change);
    }
    ObjectNode key = change.before().deepCopy().retain("id");
    if (change.after() == null) {
      return write("delete", key, null).toString();
    }
    ObjectNode after =
        changed(change.after(), change.before())
            .setAll(change.after().deepCopy().retain(alwaysSent));
    return write("update", key, after).toString();
  }

  private static ObjectNode object() {
    return JobFixture.JSON.createObjectNode();
  }

  /** The columns of {@code row} that differ in {@code other}. */
  private static ObjectNode changed(ObjectNode row, ObjectNode other) {
    ObjectNode changed = object();
    row.properties().stream()
        .filter(column -> !column.getValue().equals(other.get(column.getKey())))
        .forEach(column -> changed.set(column.getKey(), column.getValue()));
    return changed;
  }

  private static JsonNode asText(ObjectNode row) {
    ObjectNode text = object();
    row.properties()
        .forEach(column ->
            text.put(
                column.getKey(), column.getValue().isNull() ? null : column.getValue().asText()));
    return text;
  }
}
