package app;

import dev.bellman.store.PolicyFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the policy to a file that is not there yet, and otherwise reads it. */
public final class Main {
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]);
    Shop.Stock empty = new Shop.Stock(0);
    if (!Files.exists(file)) {
      PolicyFile.write(ShopMdp.create().solve(), file);
      System.out.println(empty);
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      System.out.println("crates " + ShopMdp.load(in).action(empty).crates().size());
    }
    System.out.println("value " + PolicyFile.read(file, ShopMdp.create()).value(empty));
  }
}
