package dev.bellman.processor.handoff;

import dev.bellman.processor.probe.Wire;
import dev.bellman.processor.read.ModelOutline;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A model that KSP has read, for javac to run once Kotlin is compiled. Javac could not read it
 * again from its classes, which hide value classes, default arguments and names in backticks.
 *
 * @param probeSources the sources that the child JVM runs, by the names of their classes
 * @param places the "file:line" of each rule by its name, and of the model itself under "". A file
 *     is relative to this record's own, so that the checkout may move or the build be cached.
 */
public record PendingModel(
    ModelOutline outline, Map<String, String> probeSources, Map<String, String> places) {

  public static final String EXTENSION = "pending";

  /** Where a model's file is among the resources, without its extension. */
  public static String pathOf(String qualifiedName) {
    return "META-INF/bellman/" + qualifiedName;
  }

  /** The contents of its file. */
  public byte[] encode() {
    return Wire.encode(
        out -> {
          OutlineCodec.write(out, outline);
          writeMap(out, probeSources);
          writeMap(out, places);
        });
  }

  public static PendingModel decode(byte[] bytes) throws IOException {
    DataInputStream in = Wire.decode(bytes);
    return new PendingModel(OutlineCodec.read(in), readMap(in), readMap(in));
  }

  /** A rule's place as kotlinc writes one, which IDEs turn into a link. */
  public String link(String rule, URI ownFile) {
    String place = places.getOrDefault(rule, places.getOrDefault("", ""));
    int colon = place.lastIndexOf(':');
    if (colon < 0) {
      return outline.qualifiedName() + ":";
    }
    Path source = Path.of(ownFile).resolveSibling(place.substring(0, colon)).normalize();
    return source.toUri() + place.substring(colon) + ":1";
  }

  private static void writeMap(DataOutputStream out, Map<String, String> map) throws IOException {
    Wire.writeList(
        out,
        List.copyOf(new TreeMap<>(map).entrySet()),
        (to, entry) -> {
          Wire.writeText(to, entry.getKey());
          Wire.writeText(to, entry.getValue());
        });
  }

  private static Map<String, String> readMap(DataInputStream in) throws IOException {
    Map<String, String> map = new TreeMap<>();
    Wire.readList(in, from -> Map.entry(Wire.readText(from), Wire.readText(from)))
        .forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return map;
  }
}
