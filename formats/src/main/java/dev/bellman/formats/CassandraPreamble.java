package dev.bellman.formats;

import static dev.bellman.formats.ChanceTable.ANY;
import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.impl.model.GrowingSpace;
import dev.bellman.impl.text.Digits;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a file declares before its entries: the discount, the kind of values and the names. */
final class CassandraPreamble {
  private static final Set<String> KEYWORDS =
      Set.of("discount", "values", "states", "actions", "observations");

  final Declared states;
  final Declared actions;
  final Declared observations;
  double discount;
  boolean costs;

  private final CassandraTokens in;

  /** The states, actions or observations: a count, or names. */
  final class Declared {
    final String kind;
    private final GrowingSpace<String> names = new GrowingSpace<>(null);
    int size;

    Declared(String kind) {
      this.kind = kind;
    }

    private void read() throws IOException {
      if (in.atNumber()) {
        double count = in.number("a count");
        if (count < 1 || count != Math.rint(count)) {
          throw in.fault("the number of " + kind + "s must be a whole number from 1 up");
        }
        in.file.requireRoom(in.line(), (long) count);
        size = (int) count;
        if (!atStatement()) {
          throw in.unexpected("a keyword after the count. A name can't begin with a digit");
        }
      }
      while (!atStatement()) {
        String name = in.next();
        if (!Character.isLetter(name.codePointAt(0)) && !name.startsWith("_")) {
          throw in.fault(quoted(name) + " is no name: a name begins with a letter");
        }
        if (names.contains(name)) {
          throw in.fault("the " + kind + " " + quoted(name) + " is listed twice");
        }
        size = names.admit(name) + 1;
        in.file.requireRoom(in.line(), 2L * size);
      }
      if (size == 0) {
        throw in.fault("no " + kind + "s are listed");
      }
    }

    /** Reads a name, a number or a star. */
    int next() throws IOException {
      if (in.peek().isEmpty() || in.peek().equals(":")) {
        throw in.unexpected("the " + kind);
      }
      return in.take("*") ? ANY : number(in.next(), in.line());
    }

    int number(String word, int line) {
      boolean digits =
          !word.isEmpty() && word.length() < 10 && word.chars().allMatch(c -> c >= '0' && c <= '9');
      int number = digits ? Integer.parseInt(word) : names.find(word);
      if (number < 0 || number >= size) {
        throw in.file.fault(
            line,
            "%s is not one of the %s, which are numbered from 0"
                .formatted(quoted(word), Digits.count(size, kind)));
      }
      return number;
    }

    String name(int number) {
      return names.isEmpty() ? Integer.toString(number) : names.get(number);
    }
  }

  CassandraPreamble(CassandraTokens in) throws IOException {
    this.in = in;
    states = new Declared("state");
    actions = new Declared("action");
    observations = new Declared("observation");
    Set<String> seen = new HashSet<>();
    while (KEYWORDS.contains(in.peek())) {
      String keyword = in.next();
      if (!seen.add(keyword)) {
        throw in.fault(keyword + ": is given twice");
      }
      in.expect(":");
      switch (keyword) {
        case "discount" -> readDiscount();
        case "values" -> readValues();
        case "states" -> states.read();
        case "actions" -> actions.read();
        default -> observations.read();
      }
    }
    for (String keyword : List.of("discount", "states", "actions")) {
      if (!seen.contains(keyword)) {
        throw in.unexpected(keyword + ": before anything else");
      }
    }
    in.file.requireRoom(in.line(), items());
  }

  boolean hasObservations() {
    return observations.size > 0;
  }

  /** What the names and the pairs of a state and an action weigh, before any entry. */
  long items() {
    return (long) states.size * (actions.size + 1) + actions.size + observations.size;
  }

  /** Whether a list of names is over. Line breaks mean nothing, so only a colon shows it. */
  boolean atStatement() throws IOException {
    return in.peek().isEmpty()
        || in.peek(1).equals(":")
        || (in.peek().equals("start")
            && in.peek(1).matches("include|exclude")
            && in.peek(2).equals(":"));
  }

  private void readDiscount() throws IOException {
    discount = in.number("the discount");
    if (discount < 0 || discount > 1) {
      throw in.fault("the discount must be from 0 to 1, but is " + Digits.show(discount));
    }
  }

  private void readValues() throws IOException {
    costs = in.take("cost");
    if (!costs && !in.take("reward")) {
      throw in.unexpected("reward or cost");
    }
  }
}
