package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A value as the user wrote it, whatever the file's syntax. Repeated keys are kept. */
final class Node {
  enum Kind {
    OBJECT,
    LIST,
    /** A string, a number or a boolean. */
    SCALAR,
    NULL
  }

  /** One key of an object, and its value. */
  static final class Member {
    final String key;
    final Place place;
    final Node value;

    Member(String key, Place place, Node value) {
      this.key = key;
      this.place = place;
      this.value = value;
    }

    Member named(String other) {
      return new Member(other, place, value);
    }
  }

  final Kind kind;
  final Place place;
  final int lastLine;
  final String text;
  final List<Node> items;
  final List<Member> members;

  private Node(
      Kind kind, Place place, int lastLine, String text, List<Node> items, List<Member> members) {
    this.kind = kind;
    this.place = place;
    this.lastLine = lastLine;
    this.text = text;
    this.items = items;
    this.members = members;
  }

  static Node object(Place place, List<Member> members) {
    return new Node(Kind.OBJECT, place, place.line(), "", Collections.emptyList(), members);
  }

  static Node list(Place place, List<Node> items) {
    return new Node(Kind.LIST, place, place.line(), "", items, Collections.emptyList());
  }

  static Node scalar(Place place, int lastLine, String text) {
    return new Node(
        Kind.SCALAR, place, lastLine, text, Collections.emptyList(), Collections.emptyList());
  }

  static Member member(String key, Place place, String text) {
    return new Member(key, place, scalar(place, place.line(), text));
  }

  /** The value of an object's key, in any letter case; empty if it is null. */
  Optional<Node> find(String key) {
    return members.stream()
        .filter(member -> member.key.equalsIgnoreCase(key))
        .findFirst()
        .map(member -> member.value)
        .filter(value -> value.kind != Kind.NULL);
  }

  /** A list's items. Any other value stands for a list of one. */
  List<Node> asList() {
    return kind == Kind.LIST ? items : Collections.singletonList(this);
  }

  List<Node> itemsOf(String key) {
    return find(key).map(Node::asList).orElse(Collections.emptyList());
  }

  /** The object with each item of a key changed, or its value if that is no list. */
  Node mapItems(String key, UnaryOperator<Node> change) {
    return mapValue(
        key,
        value ->
            value.kind == Kind.LIST
                ? list(value.place, value.items.stream().map(change).collect(Collectors.toList()))
                : change.apply(value));
  }

  /** The object with more items in the list of a key. */
  Node withItems(String key, List<Node> more) {
    if (more.isEmpty()) {
      return this;
    }
    List<Node> all = new ArrayList<>(itemsOf(key));
    all.addAll(more);
    return find(key).isPresent()
        ? mapValue(key, value -> list(value.place, all))
        : with(new Member(key, place, list(place, all)));
  }

  Node with(Member member) {
    List<Member> all = new ArrayList<>(members);
    all.add(member);
    return object(place, all);
  }

  private Node mapValue(String key, UnaryOperator<Node> change) {
    Node value = find(key).orElse(null);
    if (value == null) {
      return this;
    }
    List<Member> all = new ArrayList<>(members);
    all.replaceAll(member ->
        member.value.equals(value)
            ? new Member(member.key, member.place, change.apply(value))
            : member);
    return object(place, all);
  }

  static Node nothing(Place place) {
    return new Node(
        Kind.NULL, place, place.line(), "", Collections.emptyList(), Collections.emptyList());
  }
}
