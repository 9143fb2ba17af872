package dev.bellman.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;

/** The checkout, and whole directories. No link is followed. */
final class FileTrees {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  private FileTrees() {}

  static Path builtJar(String module, String artifact, String suffix) {
    String version = System.getProperty("bellman.version");
    return CHECKOUT.resolve(module + "/target/" + artifact + "-" + version + suffix + ".jar");
  }

  static List<Path> files(Path root) throws IOException {
    try (var paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : files(from)) {
      Path target = to.resolve(from.relativize(file).toString());
      Files.createDirectories(target.getParent());
      Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  static void delete(Path root) throws IOException {
    try (var paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
