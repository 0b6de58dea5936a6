package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads one JSON value as a Catalyst value. A value that does not fit is a bad record. */
public abstract class JsonValueReader implements Serializable {
  private static final long serialVersionUID = 1L;

  private final DataType type;

  private JsonValueReader(DataType type) {
    this.type = type;
  }

  public static JsonValueReader of(DataType type, ZoneId zone) {
    return of(type, zone, Optional.empty());
  }

  /** Also reads numbers as timestamps, counted from 1970 in {@code epochUnit}. */
  public static JsonValueReader of(DataType type, ZoneId zone, Optional<TimeUnit> epochUnit) {
    return of(type, leaf -> new TextScalar(TextParser.of(leaf, zone, epochUnit)));
  }

  /** Leaves the text of numbers, strings and booleans to {@code scalars}. */
  public static JsonValueReader of(DataType type, Scalars scalars) {
    if (type instanceof StructType) {
      return new OfStruct((StructType) type, scalars);
    }
    if (type instanceof ArrayType) {
      return new OfArray((ArrayType) type, scalars);
    }
    if (type instanceof MapType) {
      return new OfMap((MapType) type, scalars);
    }
    return new OfScalar(type, scalars.of(type));
  }

  /** Reads the value at the current token, and leaves the parser on the value's last token. */
  public final @Nullable Object read(JsonParser parser) throws IOException {
    return parser.currentToken() == JsonToken.VALUE_NULL ? null : readPresent(parser);
  }

  /** Reads UTF-8 text that holds one value and nothing else. */
  public final @Nullable Object read(byte[] json, int from, int to) {
    return read(new Parsers(), json, from, to);
  }

  final @Nullable Object read(Parsers parsers, byte[] json, int from, int to) {
    Utf8.check(json, from, to);
    SpanParser parser = parsers.open(json, from, to);
    try {
      if (parser.nextToken() == null) {
        throw new Misfit("it is empty").about("''", type);
      }
      Object value = read(parser);
      parser.expectEnd();
      return value;
    } catch (IOException e) {
      throw parser.malformed(e);
    }
  }

  abstract Object readPresent(JsonParser parser) throws IOException;

  final void expect(JsonToken start, JsonParser parser) throws IOException {
    if (parser.currentToken() != start) {
      throw misfit(
          parser, start == JsonToken.START_ARRAY ? "it is not an array" : "it is not an object");
    }
  }

  final BadRecordException misfit(JsonParser parser, String reason) throws IOException {
    byte[] text = Utf8.encode(text(parser));
    return new Misfit(reason).about(Utf8.excerpt(text, 0, text.length), type);
  }

  /** A scalar's text, or an object's or array's JSON with its numbers as they were written. */
  private static String text(JsonParser parser) throws IOException {
    if (!parser.currentToken().isStructStart()) {
      return parser.getText();
    }
    StringWriter json = new StringWriter();
    try (JsonGenerator generator = Parsers.FACTORY.createGenerator(json)) {
      do {
        if (parser.currentToken().isNumeric()) {
          generator.writeNumber(parser.getText());
        } else {
          generator.copyCurrentEvent(parser);
        }
      } while (!generator.getOutputContext().inRoot() && parser.nextToken() != null);
    }
    return json.toString();
  }

  /** Chooses how the scalars of each type are read. */
  public interface Scalars {
    Scalar of(DataType type);
  }

  /** Turns a scalar's text into a Catalyst value. */
  public interface Scalar {
    Object parse(Span.Kind kind, String text);
  }

  private static final class TextScalar implements Scalar, Serializable {
    private static final long serialVersionUID = 1L;
    private final TextParser parser;

    TextScalar(TextParser parser) {
      this.parser = parser;
    }

    @Override
    public Object parse(Span.Kind kind, String text) {
      return parser.parse(text);
    }
  }

  private static final class OfScalar extends JsonValueReader {
    private static final long serialVersionUID = 1L;
    private final Scalar scalar;
    private final ValueKind kind;

    OfScalar(DataType type, Scalar scalar) {
      super(type);
      this.scalar = scalar;
      this.kind = ValueKind.of(type);
    }

    @Override
    Object readPresent(JsonParser parser) throws IOException {
      JsonToken token = parser.currentToken();
      if (kind == ValueKind.BINARY && token != JsonToken.VALUE_STRING) {
        throw misfit(parser, "it is not a Base64 string");
      }
      Span.Kind spelling =
          token.isNumeric()
              ? Span.Kind.NUMBER
              : token.isStructStart() ? Span.Kind.NESTED : Span.Kind.PLAIN_STRING;
      return scalar.parse(spelling, text(parser));
    }
  }

  private static final class OfArray extends JsonValueReader {
    private static final long serialVersionUID = 1L;
    private final JsonValueReader element;

    OfArray(ArrayType type, Scalars scalars) {
      super(type);
      element = of(type.elementType(), scalars);
    }

    @Override
    Object readPresent(JsonParser parser) throws IOException {
      expect(JsonToken.START_ARRAY, parser);
      List<@Nullable Object> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(element.read(parser));
      }
      return new GenericArrayData(elements.toArray());
    }
  }

  private static final class OfMap extends JsonValueReader {
    private static final long serialVersionUID = 1L;
    private final Scalar key;
    private final JsonValueReader value;

    OfMap(MapType type, Scalars scalars) {
      super(type);
      key = scalars.of(type.keyType());
      value = of(type.valueType(), scalars);
    }

    @Override
    Object readPresent(JsonParser parser) throws IOException {
      expect(JsonToken.START_OBJECT, parser);
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        entries.put(key.parse(Span.Kind.PLAIN_STRING, name), value.read(parser));
      }
      return new ArrayBasedMapData(
          new GenericArrayData(entries.keySet().toArray()),
          new GenericArrayData(entries.values().toArray()));
    }
  }

  private static final class OfStruct extends JsonValueReader {
    private static final long serialVersionUID = 1L;
    private final String[] names;
    private final JsonValueReader[] readers;
    private final Map<String, Integer> exactly = new HashMap<>();
    private final Map<String, Integer> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    OfStruct(StructType type, Scalars scalars) {
      super(type);
      names = type.fieldNames();
      readers = new JsonValueReader[names.length];
      StructField[] fields = type.fields();
      for (int i = 0; i < names.length; i++) {
        readers[i] = of(fields[i].dataType(), scalars);
        exactly.put(names[i], i);
        inAnyCase.put(names[i], i);
      }
    }

    @Override
    Object readPresent(JsonParser parser) throws IOException {
      expect(JsonToken.START_OBJECT, parser);
      @Nullable Object[] values = new Object[names.length];
      boolean[] settled = new boolean[names.length];
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        Integer exact = exactly.get(name);
        Integer field = exact != null ? exact : inAnyCase.get(name);
        if (field == null || (exact == null && settled[field])) {
          parser.skipChildren();
        } else {
          settled[field] = exact != null;
          values[field] = readField(field, parser);
        }
      }
      return new GenericInternalRow(values);
    }

    private @Nullable Object readField(int field, JsonParser parser) throws IOException {
      try {
        return readers[field].read(parser);
      } catch (BadRecordException e) {
        throw new BadRecordException("field '" + names[field] + "': " + e.getMessage());
      }
    }
  }
}
