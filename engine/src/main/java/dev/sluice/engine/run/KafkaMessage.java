package dev.sluice.engine.run;

import dev.sluice.core.Header;
import dev.sluice.core.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A Kafka record seen as a message, with nothing copied. */
final class KafkaMessage implements Message {
  private final ConsumerRecord<byte[], byte[]> record;

  KafkaMessage(ConsumerRecord<byte[], byte[]> record) {
    this.record = record;
  }

  @Override
  public long offset() {
    return record.offset();
  }

  @Override
  public long timestamp() {
    return record.timestamp();
  }

  @Override
  public byte @Nullable [] key() {
    return record.key();
  }

  @Override
  public byte @Nullable [] value() {
    return record.value();
  }

  @Override
  public List<Header> headers() {
    org.apache.kafka.common.header.Header[] own = record.headers().toArray();
    // Decoders ask for every record's, and most records have none.
    if (own.length == 0) {
      return Collections.emptyList();
    }
    List<Header> headers = new ArrayList<>();
    for (org.apache.kafka.common.header.Header header : own) {
      headers.add(new Header(header.key(), header.value()));
    }
    return Collections.unmodifiableList(headers);
  }
}
