package example;

/** A scalar function is any public static method. */
public final class Cards {
  private Cards() {}

  /** Hides all but the last four digits. */
  public static String mask(String number) {
    return number == null ? null : number.replaceAll("\\d(?=(\\D*\\d){4})", "*");
  }
}
