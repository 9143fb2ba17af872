package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;

/** An oil field that is pumped, or shut and reopened, as the price moves (Brennan and Schwartz). */
final class OilField {
  private static final int RESERVES = 1200;
  private static final int MAX_PRICE = 30;

  /** The price is a logarithm, in twentieths. */
  record Field(int reserves, int price, boolean open) {}

  private OilField() {}

  /** The action is the month's output. */
  static Mdp<Field, Integer> model() {
    return Mdp.<Field, Integer>reachableBuilder(range(0, 4))
        .discount(0.992)
        .initial(new Field(RESERVES, 0, false))
        .terminal(field -> field.reserves() == 0)
        .available((field, output) -> output <= field.reserves())
        .transition(
            (field, output, next) -> {
              int left = field.reserves() - output;
              double pull = 0.1 * field.price() / MAX_PRICE;
              next.to(
                      new Field(left, Math.min(MAX_PRICE, field.price() + 1), output > 0),
                      0.4 - pull)
                  .to(
                      new Field(left, Math.max(-MAX_PRICE, field.price() - 1), output > 0),
                      0.4 + pull)
                  .otherwise(new Field(left, field.price(), output > 0));
            })
        .reward(OilField::profit)
        .build();
  }

  private static double profit(Field field, int output) {
    if (output == 0) {
      return field.open() ? -80 : -3;
    }
    double lifting = 55 - 25.0 * field.reserves() / RESERVES + 3 * output;
    return output * (60 * Math.exp(field.price() / 20.0) - lifting) - (field.open() ? 10 : 200);
  }
}
