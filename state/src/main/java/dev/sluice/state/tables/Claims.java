package dev.sluice.state.tables;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Outbox;
import dev.sluice.state.Reduction;
import dev.sluice.state.Results;
import dev.sluice.state.Slots;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Timers;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Gives a changing table another key. It reads the deletes and inserts of {@link Retractions},
 * keeps every row that has a given new key, and shows the one that changed last. So two rows may
 * swap keys, in any order, and a key's row goes only with its last claimant.
 */
public final class Claims implements KeyedLogic {
  private static final long serialVersionUID = 1L;

  /** The input ends with a row's time of change and its offset. */
  public static final int RANK_COLUMNS = 2;

  private final StructType input;
  private final StructType columns;
  private final int[] key;
  private final boolean hasRivals;

  private Claims(StructType input, int[] key, boolean hasRivals) {
    this.hasRivals = hasRivals;
    this.input = input;
    this.columns = new StructType(Arrays.copyOf(input.fields(), input.size() - RANK_COLUMNS));
    this.key = key;
  }

  /** Several rows may have one new key. */
  public static Claims ofSharedKey(StructType input, int[] key) {
    return new Claims(input, key, true);
  }

  /** The new key is made from all of the old one. */
  public static Claims ofUniqueKey(StructType input, int[] key) {
    return new Claims(input, key, false);
  }

  @Override
  public StructType columns() {
    return columns;
  }

  @Override
  public Sender sender(int side, Outbox outbox) {
    Slots slots = outbox.frame().slots();
    RowCodec keys =
        new RowCodec(input, Arrays.stream(slots.keys()).map(place -> key[place]).toArray());
    RowCodec values = new RowCodec(input, slots.values());
    HiddenColumns hidden = HiddenColumns.after(input.size());
    int rank = columns.size();
    ByteWriter message = new ByteWriter();
    return row -> {
      boolean removes = hidden.operation(row).removes();
      message.clear().writeByte(removes ? 0 : 1).writeField(new ByteReader(hidden.key(row)));
      if (!removes) {
        message.writeSortable(row.getLong(rank)).writeSortable(row.getLong(rank + 1));
        values.write(row, message.writeNumber(Results.closing(hidden, row)));
      }
      outbox.send(Bytes.viewOf(keys.write(row, outbox.newKey())), message);
    };
  }

  @Override
  public Reducer reducer(Reduction reduction) {
    RowCodec values = new RowCodec(input, reduction.frame().slots().values());
    Results results = reduction.results();
    return (newKey, stored, messages, next) -> {
      Map<Bytes, Bytes> claims = new TreeMap<>();
      while (stored != null && stored.hasMore()) {
        claims.put(Bytes.of(stored.readField().toArray()), Bytes.of(stored.readField().toArray()));
      }
      Bytes before = winner(claims);
      messages.forEach(message -> apply(message, claims));
      Bytes after = winner(claims);
      long due = forgetClosed(claims, reduction.watermark());
      claims.forEach((oldKey, row) -> row.writeAsField(oldKey.writeAsField(next)));
      if (!Objects.equals(before, after)) {
        ByteReader shown = afterRank(requireNonNull(after == null ? before : after));
        shown.readNumber();
        @Nullable Object[] row = results.newRow();
        values.read(shown, row, 0);
        Operation operation =
            after == null ? Operation.DELETE : before == null ? Operation.INSERT : Operation.UPDATE;
        results.change(row, operation, newKey.array(), Timers.NEVER);
      }
      return due;
    };
  }

  /**
   * A closed window is never taken back, so of those only the latest can be shown again, and only
   * after a rival. Returns when to look again.
   */
  private long forgetClosed(Map<Bytes, Bytes> claims, long watermark) {
    Predicate<Bytes> closed = claim -> closing(claim) <= watermark;
    Optional<Bytes> kept =
        hasRivals
            ? claims.values().stream().filter(closed).max(Bytes::compareTo)
            : Optional.empty();
    claims.values().removeIf(claim -> closed.test(claim) && !kept.equals(Optional.of(claim)));
    return claims.values().stream()
        .mapToLong(Claims::closing)
        .filter(time -> time > watermark)
        .min()
        .orElse(Timers.NEVER);
  }

  private static long closing(Bytes claim) {
    return afterRank(claim).readNumber();
  }

  /** A claim is its rank, when its row becomes final, and that row. */
  private static ByteReader afterRank(Bytes claim) {
    ByteReader in = claim.reader();
    in.skip(RANK_COLUMNS * Long.BYTES);
    return in;
  }

  private static void apply(ByteReader message, Map<Bytes, Bytes> claims) {
    boolean removes = message.readByte() == 0;
    Bytes oldKey = Bytes.of(message.readField().toArray());
    if (removes) {
      claims.remove(oldKey);
    } else {
      claims.put(oldKey, Bytes.of(message.toArray()));
    }
  }

  private static @Nullable Bytes winner(Map<Bytes, Bytes> claims) {
    return claims.isEmpty() ? null : Collections.max(claims.values());
  }
}
