package dev.bellman.export;

/** The colours of the pictures. Each ramp runs between dark and light, so that it reads in grey. */
final class Palette {
  static final String TERMINAL = "#9aa3af";
  static final String INFINITE = "#000000";
  static final String START = "#e0412f";
  static final String START_OUTLINE = "stroke-width:2.5;stroke:" + START;

  /** Okabe and Ito's set without its yellow and black, and two more. */
  private static final int[] CATEGORIES = {
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x6f4c9b, 0x8a7a2e
  };

  static final int CATEGORY_COUNT = CATEGORIES.length;

  private static final int[] VALUES = {0x2c2a6b, 0x2a6496, 0x279a94, 0x86cb7c, 0xf7ee9a};
  private static final int[] SHARES = {0xedf1f6, 0x7fb5dc, 0x0072b2, 0x0a3055};
  private static final int[] ORDERED = {0x4a1a6b, 0x9c3a84, 0xdb5a68, 0xf2975c, 0xf5d36e};

  /** Few enough that neighbouring cells of a large map often share a colour, and so a shape. */
  private static final int LEVELS = 64;

  private Palette() {}

  static String category(int index) {
    return hex(CATEGORIES[index % CATEGORY_COUNT]);
  }

  /** From dark at 0 to light at 1. */
  static String value(double share) {
    return ramp(VALUES, share);
  }

  /** From pale at 0 to dark at 1. */
  static String share(double share) {
    return ramp(SHARES, share);
  }

  /** For actions that are numbers or outnumber the categories, by their place in the model. */
  static String ordered(double share) {
    return ramp(ORDERED, share);
  }

  /** A colour for text on the given one. */
  static String ink(String background) {
    int rgb = Integer.parseInt(background.substring(1), 16);
    int brightness = 299 * (rgb >> 16) + 587 * ((rgb >> 8) & 255) + 114 * (rgb & 255);
    return brightness > 135_000 ? "#14181f" : "#ffffff";
  }

  private static String ramp(int[] stops, double share) {
    double position = Math.rint(share * LEVELS) / LEVELS * (stops.length - 1);
    int stop = Math.min((int) position, stops.length - 2);
    int rgb = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
      int from = (stops[stop] >> shift) & 255;
      int to = (stops[stop + 1] >> shift) & 255;
      rgb |= (int) Math.rint(from + (to - from) * (position - stop)) << shift;
    }
    return hex(rgb);
  }

  private static String hex(int rgb) {
    return "#" + Integer.toHexString(0x1000000 | rgb).substring(1);
  }
}
