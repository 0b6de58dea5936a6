package dev.sluice.formats;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/** Spark's types as something to switch on. */
public enum ValueKind {
  BOOLEAN,
  BYTE,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DECIMAL,
  STRING,
  BINARY,
  DATE,
  TIMESTAMP,
  LOCAL_TIMESTAMP,
  /** A struct, array or map. */
  NESTED,
  UNSUPPORTED;

  /** Goes by name, since not every line of Spark has every class. */
  public static ValueKind of(DataType type) {
    switch (type.typeName()) {
      case "boolean":
        return BOOLEAN;
      case "byte":
        return BYTE;
      case "short":
        return SHORT;
      case "integer":
        return INT;
      case "long":
        return LONG;
      case "float":
        return FLOAT;
      case "double":
        return DOUBLE;
      case "string":
        return STRING;
      case "binary":
        return BINARY;
      case "date":
        return DATE;
      case "timestamp":
        return TIMESTAMP;
      case "timestamp_ntz":
        return LOCAL_TIMESTAMP;
      case "struct":
      case "array":
      case "map":
        return NESTED;
      default:
        return type instanceof DecimalType ? DECIMAL : UNSUPPORTED;
    }
  }

  public boolean isWhole() {
    return this == INT || this == LONG || this == SHORT || this == BYTE;
  }

  public boolean isNumber() {
    return isWhole() || this == DECIMAL || this == DOUBLE || this == FLOAT;
  }

  public boolean isTimestamp() {
    return this == TIMESTAMP || this == LOCAL_TIMESTAMP;
  }
}
