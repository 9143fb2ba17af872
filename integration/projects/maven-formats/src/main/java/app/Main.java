package app;

import dev.bellman.Mdp;
import dev.bellman.formats.Cassandra;
import dev.bellman.formats.CsvModel;
import java.io.IOException;
import java.nio.file.Path;

public class Main {
  public static void main(String[] args) throws IOException {
    Mdp<String, String> robot = CsvModel.read(Path.of("robot.csv")).discount(0.9).build();
    System.out.println("value " + robot.solve().value("high"));

    Mdp<String, String> sheet = CsvModel.read(Path.of("robot.xlsx")).discount(0.9).build();
    System.out.println("sheet " + sheet.solve().value("high"));

    Mdp<String, String> again = Cassandra.readMdp(Cassandra.write(robot, Path.of("robot.mdp")));
    System.out.println("again " + again.solve().value("high"));
  }
}
