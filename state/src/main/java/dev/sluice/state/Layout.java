package dev.sluice.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** What one operator's state means. It is stored as JSON, to be compared with later queries. */
public final class Layout {
  /** The operator, for messages. No two of a job's have the same name. */
  public String name = "";

  /** A digest of the pipeline's SQL. */
  public String query = "";

  public String spark = "";

  /** The kind of operator, with its sources and its settings, in words. */
  public String kind = "";

  public List<Part> keys = new ArrayList<>();

  /** What is kept for a key: aggregates, or columns. One that was removed leaves a gap. */
  public List<Part> values = new ArrayList<>();

  Layout() {}

  public Layout(String name, String sql, String kind, List<Part> keys, List<Part> values) {
    this.name = name;
    this.query = UUID.nameUUIDFromBytes(sql.getBytes(UTF_8)).toString();
    this.spark = org.apache.spark.package$.MODULE$.SPARK_VERSION();
    this.kind = kind;
    this.keys = keys;
    this.values = values;
  }

  /** An expression and its type. */
  public static final class Part {
    public String name = "";

    /** With qualifiers and casts, as this Spark spells it. It tells parts of one name apart. */
    public String sql = "";

    public String type = "";

    Part() {}

    public Part(String name, String sql, String type) {
      this.sql = sql;
      this.name = name;
      this.type = type;
    }

    @Override
    public String toString() {
      return name + " as " + type;
    }
  }
}
