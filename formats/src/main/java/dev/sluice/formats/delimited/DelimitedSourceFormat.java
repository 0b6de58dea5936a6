package dev.sluice.formats.delimited;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A stream of events, each one record of delimited fields in the order of the columns. */
public final class DelimitedSourceFormat implements SourceFormat {
  private static final long serialVersionUID = 1L;

  private final SourceConf source;
  private final StructType schema;
  private final ZoneId zone;

  public DelimitedSourceFormat(SourceConf source, StructType schema, ZoneId zone) {
    this.source = source;
    this.schema = schema;
    this.zone = zone;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    Column[] wanted = Arrays.stream(columns).mapToObj(Column::new).toArray(Column[]::new);
    int width = schema.size();
    FieldSplitter fields = new FieldSplitter(source.delimited(), width);
    return (message, rows) -> {
      byte[] value = message.value();
      if (value == null) {
        return;
      }
      int count = fields.split(value);
      if (count != width) {
        throw wrongCount(value, count);
      }
      InternalRow row = rows.add(Operation.EVENT);
      for (int i = 0; i < wanted.length; i++) {
        wanted[i].set(fields, row, i);
      }
    };
  }

  private BadRecordException wrongCount(byte[] value, int count) {
    String delimiter = source.delimited().delimiter();
    String unquoted = new String(value, StandardCharsets.UTF_8).replaceAll("\"[^\"]*+\"", "");
    String remedy =
        Stream.of(",", ";", "\t", "|", "\u0001", "||", "^", ":", " ")
            .filter(other -> !other.equals(delimiter))
            .filter(other ->
                unquoted.split(Pattern.quote(other), schema.size() + 1).length == schema.size())
            .filter(other -> schema.size() > 1)
            .findFirst()
            .map(other -> "It looks as if the source needs \"delimiter\": " + shown(other) + ".")
            .orElse("Check the source's \"columns\", and that values which hold it are quoted.");
    return new BadRecordException(
        "Expected "
            + schema.size()
            + " fields but found "
            + count
            + " in "
            + Utf8.excerpt(value, 0, value.length)
            + ", with the delimiter "
            + shown(delimiter)
            + ". "
            + remedy);
  }

  private static String shown(String delimiter) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(delimiter)) + '"';
  }

  private static boolean isBlank(byte[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] != ' ') {
        return false;
      }
    }
    return true;
  }

  private final class Column {
    private final int field;
    private final String name;
    private final TextParser parser;
    private final boolean mayBeEmpty;

    Column(int field) {
      StructField column = schema.apply(field);
      ValueKind kind = ValueKind.of(column.dataType());
      this.field = field;
      this.name = column.name();
      this.parser = TextParser.of(column.dataType(), zone, source.timestampUnit());
      this.mayBeEmpty = kind == ValueKind.STRING || kind == ValueKind.BINARY;
    }

    void set(FieldSplitter fields, InternalRow row, int ordinal) {
      byte[] text = fields.text(field);
      int from = fields.from(field);
      int to = fields.to(field);
      if (text == null || (!mayBeEmpty && isBlank(text, from, to))) {
        row.setNullAt(ordinal);
        return;
      }
      try {
        parser.parse(text, from, to, row, ordinal);
      } catch (BadRecordException e) {
        throw Misfit.inColumn(name, e);
      }
    }
  }
}
