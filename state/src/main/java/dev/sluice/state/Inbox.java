package dev.sluice.state;

import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.KeyIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One bucket's messages by key. They stay in their parcels until their key's turn comes. */
final class Inbox {
  private final List<Parcel> parcels;
  private final KeyIndex keys;
  private final List<ByteReader> ofKey = new ArrayList<>();

  /** By key: its last message. Messages are numbered from 1. */
  private final int[] last;

  /** By message: the one before it for the same key, or 0. */
  private final int[] previous;

  /** By message: its parcel, and where its body starts there. */
  private final long[] places;

  Inbox(List<Parcel> parcels) {
    parcels.sort(Parcel.ORDER);
    int count = parcels.stream().mapToInt(parcel -> parcel.count).sum();
    this.parcels = parcels;
    this.keys = new KeyIndex(count);
    this.last = new int[count];
    this.previous = new int[count + 1];
    this.places = new long[count + 1];
    for (int parcel = 0, first = 1; parcel < parcels.size(); parcel++) {
      sortIn(parcel, first);
      first += parcels.get(parcel).count;
    }
  }

  private void sortIn(int parcel, int first) {
    ByteReader in = new ByteReader(parcels.get(parcel).messages);
    for (int message = first; in.hasMore(); message++) {
      int length = in.readLength();
      int key = keys.numberOf(in.array(), in.skip(length), length);
      previous[message] = last[key];
      last[key] = message;
      places[message] = (long) parcel << 32 | in.position();
      in.skip(in.readLength());
    }
  }

  int keyCount() {
    return keys.size();
  }

  Bytes key(int number) {
    return keys.key(number);
  }

  /** In the order in which they were sent. The list is valid until the next call. */
  List<ByteReader> messages(int number) {
    ofKey.clear();
    for (int message = last[number]; message != 0; message = previous[message]) {
      ByteReader in = new ByteReader(parcels.get((int) (places[message] >>> 32)).messages);
      in.skip((int) places[message]);
      ofKey.add(in.readField());
    }
    Collections.reverse(ofKey);
    return ofKey;
  }
}
