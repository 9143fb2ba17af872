package app;

final class Weather {
  private Weather() {}

  static double dry() {
    return 0.75;
  }

  static double wet() {
    return 1 - dry();
  }
}
