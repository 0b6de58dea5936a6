package dev.sluice.formats.cdc;

import dev.sluice.core.DecodedRows;

/** GoldenGate's JSON: operations with two images, or rows whose columns stand in the envelope. */
final class GoldenGateJson extends JsonEnvelope {
  private static final String BEFORE = "before.";
  private static final String AFTER = "after.";

  private final JsonImage before;
  private final JsonImage after;
  private final JsonImage flat;
  private boolean hasImages;

  GoldenGateJson(JsonTable json) {
    super(json);
    before = new JsonImage(json);
    after = new JsonImage(json);
    flat = new JsonImage(json);
  }

  @Override
  void reset() {
    before.clear();
    after.clear();
    flat.clear();
    hasImages = false;
  }

  @Override
  Step member(String name) {
    switch (name) {
      case "before":
        return image(before::read);
      case "after":
        return image(after::read);
      case "op_type":
        return parser -> parser.capture(operation);
      case "table":
        return parser -> parser.capture(tableName);
      case "op_ts":
      case "current_ts":
      case "pos":
      case "primary_keys":
      case "tokens":
        return Step.SKIP;
      default:
        return column(name);
    }
  }

  /** The formatter's "flatten" option writes the images as dotted names. */
  private Step column(String name) {
    if (name.startsWith(BEFORE)) {
      return image(before.member(name.substring(BEFORE.length())));
    }
    return name.startsWith(AFTER)
        ? image(after.member(name.substring(AFTER.length())))
        : flat.member(name);
  }

  private Step image(Step step) {
    return parser -> {
      hasImages = true;
      step.read(parser);
    };
  }

  @Override
  void emit(DecodedRows rows) {
    String op = operation("op_type");
    if (op.equals("ddl") || isOtherTable()) {
      return;
    }
    Image row = (hasImages ? after : flat).orNone();
    switch (op) {
      case "i":
        changes.insert(row, kafkaKey, rows);
        break;
      case "u":
        changes.update(before.orNone(), row, kafkaKey, rows);
        break;
      case "d":
        changes.delete((hasImages ? before : flat).orNone(), kafkaKey, rows);
        break;
      case "t":
        throw ChangeRows.truncated();
      default:
        throw ChangeRows.unknownOperation(operation.excerpt());
    }
  }
}
