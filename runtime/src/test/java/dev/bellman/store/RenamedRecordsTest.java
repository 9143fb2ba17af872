package dev.bellman.store;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.spi.RecordNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class RenamedRecordsTest {
  record Stock(int level) {}

  /** What an obfuscator makes of {@link Stock}. */
  record A(int a) {}

  @Test
  void aRecordThatWasRenamedKeepsItsNameInFiles(@TempDir Path folder) throws IOException {
    List<Integer> orders = List.of(0, 1);
    Mdp<Stock, Integer> shop =
        Mdp.builder(List.of(new Stock(0), new Stock(1)), orders)
            .transition((stock, order) -> stock)
            .reward((stock, order) -> stock.level + order == 1 ? 1 : 0)
            .discount(0.5)
            .build();
    Path file = PolicyFile.write(shop.solve(), folder.resolve("shop.policy"));

    RecordNames names =
        new RecordNames().add(A.class, "Stock", List.of("level"), a -> new Object[] {a.a});
    var policy = PolicyFile.load(file, names.on("state", List.of(new A(1), new A(0))), orders);

    assertThat(policy.action(new A(0))).isEqualTo(1);
    assertThat(policy.action(new A(1))).isEqualTo(0);
  }
}
