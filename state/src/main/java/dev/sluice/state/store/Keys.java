package dev.sluice.state.store;

/** The first byte of a stored key says what is under it. */
public final class Keys {
  /** A block of timers. These sort first, by their earliest time. */
  static final byte TIMERS = 0;

  /** What an operator keeps for one of its keys. */
  public static final byte ENTRY = 1;

  /** One value of a set that is too large to keep in its entry. */
  public static final byte MEMBER = 2;

  private Keys() {}

  public static boolean is(byte kind, Bytes key) {
    return key.array()[0] == kind;
  }
}
