package app;

final class Cart {
  static final int CUPS = 1;

  private Cart() {}
}
