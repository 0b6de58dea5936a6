package dev.sluice.conf;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts that must never be printed. */
public final class Secrets implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String MASK = "****";
  private static final int SHORTEST_INSIDE_WORDS = 4;
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)password|passwd|secret|(token|jaas\\.config|user\\.info|[._](access|keystore)\\.key)$");
  private static final Pattern JAAS_OPTION =
      Pattern.compile("(?i)(?:password|secret|token)\\s*=\\s*(?:\"([^\"]+)|'([^']+)|([^\\s;]+))");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]+(?=@)");

  /** Kafka quotes the piece of a JAAS text that it cannot parse, which may be of the password. */
  private static final Pattern JAAS_COMPLAINT = Pattern.compile("(?<=')[^']*+(?=' in JAAS config)");

  private static final Pattern SECRET_VARIABLE =
      Pattern.compile(
          "(?i)password|passwd|passphrase|secret|credential|(pwd|token|(?<![a-z])pass)(?![a-z])");

  private final Set<String> texts = new HashSet<>();

  Secrets() {}

  void add(String secret) {
    if (!secret.trim().isEmpty()) {
      texts.add(secret);
      Matcher option = JAAS_OPTION.matcher(secret);
      while (option.find()) {
        int group = option.group(1) != null ? 1 : option.group(2) != null ? 2 : 3;
        texts.add(option.group(group));
      }
    }
  }

  void addProperty(String key, String value) {
    if (SECRET_KEY.matcher(key).find()) {
      add(value);
    }
  }

  void addVariable(String name, String value) {
    // The shell's PWD is the working directory.
    if (SECRET_VARIABLE.matcher(name).find() && !name.equals("PWD")) {
      add(value);
    }
  }

  /** Masks the longest first, as one secret may hold another. */
  String redact(String text) {
    return texts.stream()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .reduce(JAAS_COMPLAINT.matcher(hideUserInfo(text)).replaceAll(MASK), Secrets::mask);
  }

  /**
   * In any letter case, since SQL may have changed that. A very short one only as a word of its
   * own: masking its letters in other words would spoil the message, and give it away.
   */
  private static String mask(String text, String secret) {
    String form =
        secret.length() < SHORTEST_INSIDE_WORDS ? "(?<!\\p{Alnum})%s(?!\\p{Alnum})" : "%s";
    return Pattern.compile(String.format(form, Pattern.quote(secret)), Pattern.CASE_INSENSITIVE)
        .matcher(text)
        .replaceAll(MASK);
  }

  /** Masks the user and password of every URL. */
  public static String hideUserInfo(String text) {
    return USER_INFO.matcher(text).replaceAll(MASK);
  }
}
