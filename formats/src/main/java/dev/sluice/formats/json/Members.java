package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Steps through an object's members, telling what each name means. A producer writes its names in
 * the same order every time, so the name that came next last time is tried first, as plain bytes.
 *
 * @param <T> the meaning of a name
 */
public final class Members<T> {
  private static final int MAX_REMEMBERED_CHARS = 1 << 16;

  private final Function<String, T> meaning;
  private final Map<String, Member<T>> known = new HashMap<>();
  private final Link<T> start = new Link<>();
  private Link<T> previous = start;
  private int rememberedChars;

  public Members(Function<String, T> meaning) {
    this.meaning = meaning;
  }

  /** Moves to the next member's value, which the caller must consume. Null at the object's end. */
  public @Nullable T next(SpanParser parser) throws IOException {
    Member<T> member = previous.next;
    if (member != null && parser.nextValueAfter(member.lead)) {
      previous = member;
      return member.meaning;
    }
    if (member == null || !parser.nextFieldName(member.name)) {
      if (member == null) {
        parser.nextToken();
      }
      if (parser.currentToken() != JsonToken.FIELD_NAME) {
        previous = start;
        return null;
      }
      member = learn(parser.currentName());
    }
    previous = member;
    parser.nextToken();
    return member.meaning;
  }

  /** For a caller that has left the object before its end. */
  void restart() {
    previous = start;
  }

  private Member<T> learn(String name) {
    Member<T> member = known.get(name);
    if (member == null) {
      rememberedChars += name.length();
      if (rememberedChars > MAX_REMEMBERED_CHARS) {
        known.clear();
        start.next = null;
        rememberedChars = name.length();
      }
      member = new Member<>(name, meaning.apply(name));
      known.put(name, member);
    }
    previous.next = member.predictable ? member : null;
    return member;
  }

  private static class Link<T> {
    @Nullable Member<T> next;
  }

  private static final class Member<T> extends Link<T> {
    final SerializedString name;
    final byte[] lead;
    final T meaning;

    /** Jackson cannot encode a name that holds half a surrogate pair. */
    final boolean predictable;

    Member(String name, T meaning) {
      this.name = new SerializedString(name);
      this.lead =
          ('"' + new String(this.name.asQuotedChars()) + "\":").getBytes(StandardCharsets.UTF_8);
      this.meaning = meaning;
      this.predictable = name.chars().noneMatch(c -> Character.isSurrogate((char) c));
    }
  }
}
