package dev.sluice.formats.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Message;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;

/** The decoder against Avro's {@code GenericDatumReader}. */
class AvroAgreementTest {
  @Test
  void agreesOnRandomSchemasValuesAndColumns() throws IOException {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      RandomAvro avro = RandomAvro.withRecursion(random);
      RandomAvro.Versions versions = avro.record(3);
      Schema writer = versions.writer();
      Schema reader = seed % 3 == 0 ? writer : versions.reader();
      SourceFormat format = Avros.evolving(writer.toString(), reader.toString());
      String[] names = format.schema().fieldNames();
      double share = random.nextDouble(1.5);
      int[] columns =
          Arrays.stream(Avros.all(format)).filter(i -> random.nextDouble() < share).toArray();

      List<Message> messages = new ArrayList<>();
      List<Map<String, Object>> expected = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        Object datum = avro.value(writer);
        byte[] bytes = i % 2 == 0 ? Avros.encode(writer, datum) : inSizedBlocks(writer, datum);
        messages.add(PlainMessage.of(null, bytes));
        Map<String, Object> row = ExpectedRows.of(reader, Avros.decode(writer, reader, bytes));
        assertThat(names).as("columns of seed %d", seed).containsExactlyElementsOf(row.keySet());
        row.keySet().retainAll(Arrays.stream(columns).mapToObj(c -> names[c]).toList());
        expected.add(row);
      }
      assertThat(Avros.rows(format, columns, messages)).as("seed %d", seed).isEqualTo(expected);
    }
  }

  private static byte[] inSizedBlocks(Schema schema, Object datum) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var encoder = new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(schema).write(datum, encoder);
    encoder.flush();
    return bytes.toByteArray();
  }
}
