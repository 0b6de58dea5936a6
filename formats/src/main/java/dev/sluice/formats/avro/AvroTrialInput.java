package dev.sluice.formats.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Header;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.SourceFormats;
import dev.sluice.formats.TrialInput;
import dev.sluice.formats.TrialLine;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.cdc.JsonChangeFormat;
import dev.sluice.formats.json.JsonFile;
import dev.sluice.formats.json.JsonSourceFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.StructType;

/** Turns JSON lines or a container file into messages for an Avro source's real decoder. */
public final class AvroTrialInput {
  /** Marks a line that could not be encoded, and holds the reason. */
  private static final String UNFIT = "sluice.unfit";

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private AvroTrialInput() {}

  /** Asks the registry only for JSON lines whose source has neither a schema nor columns. */
  public static TrialInput of(SourceConf source, ZoneId zone, Path file) {
    byte[] content = TrialLine.read(file);
    if (ContainerFile.isOne(content)) {
      return ofContainer(source, zone, new ContainerFile(file, content));
    }
    List<TrialLine> lines = JsonFile.split(content);
    if (!source.avroSchema().isPresent() && !source.columns().isEmpty()) {
      StructType columns = SourceFormats.columns(source);
      SourceFormat json =
          source.cdc().isPresent()
              ? new JsonChangeFormat(source, columns, zone)
              : new JsonSourceFormat(source, columns, zone);
      return TrialInput.of(json, lines, zone, file, message -> message);
    }
    String reader = GenericWrapper.payloadSchema(WriterSchemas.readerOf(source), source);
    SourceFormat avro =
        AvroSourceFormat.of(source, reader, WriterSchemas.ofTrial(source, reader), zone);
    Schema schema = AvroSchemas.parse(reader);
    return TrialInput.of(
        new RefusingUnfit(avro),
        lines,
        zone,
        file,
        message -> encode(message, schema, source, zone));
  }

  private static TrialInput ofContainer(SourceConf source, ZoneId zone, ContainerFile file) {
    List<PlainMessage> messages = new ArrayList<>();
    for (byte[] record : file.records) {
      messages.add(new PlainMessage(messages.size(), -1, null, record, Collections.emptyList()));
    }
    String reader = source.avroSchema().orElse(file.schema);
    AvroSchemas.ofSetting("schema", reader);
    return new TrialInput(
        AvroSourceFormat.of(source, reader, WriterSchemas.ofTrial(source, file.schema), zone),
        messages,
        IntStream.rangeClosed(1, messages.size()).toArray());
  }

  private static PlainMessage encode(
      PlainMessage line, Schema schema, SourceConf source, ZoneId zone) {
    byte[] value = line.value();
    if (value == null) {
      return line;
    }
    List<Header> headers = new ArrayList<>(line.headers());
    try {
      value = JsonToAvro.encode(parse(value), schema, source, zone);
    } catch (BadRecordException e) {
      byte[] reason = String.valueOf(e.getMessage()).getBytes(StandardCharsets.UTF_8);
      headers.add(new Header(UNFIT, reason));
    }
    return new PlainMessage(line.offset(), line.timestamp(), line.key(), value, headers);
  }

  private static JsonNode parse(byte[] text) {
    try {
      return JSON.readTree(Utf8.decode(text, 0, text.length));
    } catch (JsonProcessingException e) {
      throw new BadRecordException("The line is not JSON: " + e.getOriginalMessage());
    }
  }

  /** Fails on an unfit line only when it is decoded, so that {@code onError} applies to it. */
  private static final class RefusingUnfit implements SourceFormat {
    private static final long serialVersionUID = 1L;

    private final SourceFormat avro;

    RefusingUnfit(SourceFormat avro) {
      this.avro = avro;
    }

    @Override
    public StructType schema() {
      return avro.schema();
    }

    @Override
    public MessageDecoder decoder(int[] columns) {
      MessageDecoder decoder = avro.decoder(columns);
      return (message, rows) -> {
        for (Header header : message.headers()) {
          byte[] reason = header.value();
          if (header.name().equals(UNFIT) && reason != null) {
            throw new BadRecordException(new String(reason, StandardCharsets.UTF_8));
          }
        }
        decoder.decode(message, rows);
      };
    }
  }
}
