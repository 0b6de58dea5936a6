package dev.sluice.state.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.core.RowShape;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Outbox;
import dev.sluice.state.Reduction;
import dev.sluice.state.Results;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Timers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the row that each key of a changing table last produced, and turns a change into the
 * delete of that row and the insert of the new one. Connectors repeat messages, before images go
 * missing and lookups change, so nothing else can say what to take back. It also fills in the
 * columns that a partial update did not send, and forgets the row of a window that has closed.
 */
public final class Retractions implements KeyedLogic {
  private static final long serialVersionUID = 1L;
  private static final int REMOVE = 0;
  private static final int WHOLE = 1;
  private static final int PARTIAL = 2;

  private final RowShape input;
  private final StructType columns;
  private final int rowKey;
  private final BadRecords.Policy onError;

  /** A row is bad if the column {@code rowKey} is null, unless that is {@link RowCodec#UNUSED}. */
  public Retractions(RowShape input, int rowKey, BadRecords.Policy onError) {
    this.input = input;
    this.columns = input.columns().asNullable();
    this.rowKey = rowKey;
    this.onError = onError;
  }

  @Override
  public StructType columns() {
    return columns;
  }

  @Override
  public Sender sender(int side, Outbox outbox) {
    int[] slots = outbox.frame().slots().values();
    RowCodec codec = new RowCodec(columns, slots);
    HiddenColumns hidden = input.hidden();
    BitSet all = input.allColumns();
    ByteWriter message = new ByteWriter();
    return row -> {
      Operation operation = hidden.operation(row);
      BitSet absent = input.absent(row, operation, all);
      boolean keyless =
          !operation.removes()
              && rowKey != RowCodec.UNUSED
              && row.isNullAt(rowKey)
              && !absent.get(rowKey);
      message.clear().writeSortable(Results.closing(hidden, row));
      if (operation.removes() || keyless) {
        message.writeByte(REMOVE);
      } else if (absent.isEmpty()) {
        codec.write(row, message.writeByte(WHOLE));
      } else {
        String reason =
            input.incomplete(row, "Cannot complete a row that the job has not seen whole");
        message.writeByte(PARTIAL).writeNumber(hidden.origin(row)).writeNumber(hidden.offset(row));
        message.writeField(new ByteReader(reason.getBytes(UTF_8)));
        codec.write(row, message.writeField(new ByteReader(absent.toByteArray())));
      }
      outbox.send(Bytes.viewOf(outbox.newKey().write(new ByteReader(hidden.key(row)))), message);
      if (keyless) {
        throw new BadRecordException(
            String.format(
                "The key '%s' is null. Filter such rows out, or give them a key in the query.",
                columns.apply(rowKey).name()));
      }
    };
  }

  @Override
  public Reducer reducer(Reduction reduction) {
    return new Memory(reduction);
  }

  private final class Memory implements Reducer {
    private final Results results;
    private final int[] slots;
    private final RowCodec codec;
    private final BadRecords bad;
    private final long watermark;

    Memory(Reduction reduction) {
      this.results = reduction.results();
      this.watermark = reduction.watermark();
      this.slots = reduction.frame().slots().values();
      this.codec = new RowCodec(columns, slots);
      this.bad = onError.open(reduction.frame().attempt());
    }

    @Override
    public long reduce(
        Bytes key, @Nullable ByteReader stored, List<ByteReader> messages, ByteWriter next) {
      ByteReader before = stored == null ? null : stored.readField();
      ByteReader after = before;
      long closing = stored != null && stored.hasMore() ? stored.readNumber() : Timers.NEVER;
      for (ByteReader message : messages) {
        closing = message.readSortable();
        after = apply(after, message);
      }
      if (before == null || after == null || !Arrays.equals(before.toArray(), after.toArray())) {
        give(key, before, Operation.DELETE, closing);
        give(key, after, Operation.INSERT, closing);
      }
      if (after != null && closing > watermark) {
        next.writeField(after);
        if (closing != Timers.NEVER) {
          next.writeNumber(closing);
        }
      }
      return closing;
    }

    private @Nullable ByteReader apply(@Nullable ByteReader known, ByteReader message) {
      int kind = message.readByte();
      return kind == REMOVE ? null : kind == WHOLE ? message : complete(known, message);
    }

    private @Nullable ByteReader complete(@Nullable ByteReader known, ByteReader message) {
      int origin = (int) message.readNumber();
      long offset = message.readNumber();
      ByteReader reason = message.readField();
      if (known == null) {
        bad.reject(origin, offset, null, new String(reason.toArray(), UTF_8));
        return null;
      }
      BitSet absent = BitSet.valueOf(message.readField().toArray());
      ByteReader old = known.fork();
      ByteWriter whole = new ByteWriter();
      for (int column : slots) {
        ByteReader kept = old.readNullableField();
        ByteReader sent = message.readNullableField();
        whole.writeField(column != RowCodec.UNUSED && absent.get(column) ? kept : sent);
      }
      return new ByteReader(whole.toArray());
    }

    private void give(Bytes key, @Nullable ByteReader fields, Operation operation, long closing) {
      if (fields != null) {
        @Nullable Object[] row = results.newRow();
        codec.read(fields.fork(), row, 0);
        results.change(row, operation, key.array(), closing);
      }
    }

    @Override
    public void finish() {
      bad.flush();
    }
  }
}
