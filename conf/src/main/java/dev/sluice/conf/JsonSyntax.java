package dev.sluice.conf;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Parses JSON as people type it. */
final class JsonSyntax {
  private static final int MAX_DEPTH = 32;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private final JsonParser parser;

  /** Jackson does not count the line breaks inside strings. */
  private final Lines lines;

  private JsonSyntax(JsonParser parser, Lines lines) {
    this.parser = parser;
    this.lines = lines;
  }

  /** Throws {@link InvalidJobException} at the first syntax error, as nothing after it is sure. */
  static Node parse(String file, String text) {
    return parse(Place.of(file, 1), text, EnumSet.of(JsonToken.START_OBJECT));
  }

  /** Likewise, for an object or a list that is written inside a property. */
  static Node parseValue(Place start, String text) {
    return parse(start, text, EnumSet.of(JsonToken.START_OBJECT, JsonToken.START_ARRAY));
  }

  private static Node parse(Place start, String text, Set<JsonToken> openings) {
    try (JsonParser parser = JSON.createParser(text.toCharArray())) {
      return new JsonSyntax(parser, new Lines(start, text)).document(openings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Node document(Set<JsonToken> openings) throws IOException {
    try {
      if (!openings.contains(parser.nextToken())) {
        throw new JsonParseException(
            parser, "a job file is one object, starting with {, unless its name ends in .sql");
      }
      Node root = value(1);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "there is more after the closing bracket");
      }
      return root;
    } catch (JsonProcessingException e) {
      Place place = lines.place(parser.currentLocation().getCharOffset() - 1);
      throw new InvalidJobException(
          Collections.singletonList(Problem.at(place, "Cannot parse the JSON: " + reason(e))));
    }
  }

  private static String reason(JsonProcessingException failure) {
    String reason = failure.getOriginalMessage();
    if (failure instanceof JsonEOFException || reason.startsWith("Unexpected end-of-input")) {
      return "the text ends too early. Look for an unclosed quote, bracket or comment.";
    }
    if (reason.startsWith("Unrecognized token")) {
      // The token may be a password.
      return "a value lacks its quotes.";
    }
    if (reason.startsWith("Unrecognized character escape")) {
      return reason + ". Write a backslash as \\\\.";
    }
    return reason.replaceFirst(" \\(for \\w+ starting at .*", "") + ".";
  }

  private Node value(int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new JsonParseException(parser, "values nest deeper than the limit of " + MAX_DEPTH);
    }
    Place place = tokenPlace();
    switch (parser.currentToken()) {
      case START_OBJECT:
        List<Node.Member> members = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          Place keyPlace = tokenPlace();
          parser.nextToken();
          members.add(new Node.Member(key, keyPlace, value(depth + 1)));
        }
        return Node.object(place, members);
      case START_ARRAY:
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(depth + 1));
        }
        return Node.list(place, items);
      case VALUE_NULL:
        return Node.nothing(place);
      default:
        String text = parser.getText();
        return Node.scalar(
            place, lines.place(parser.currentLocation().getCharOffset()).line(), text);
    }
  }

  private Place tokenPlace() {
    return lines.place(parser.currentTokenLocation().getCharOffset());
  }
}
