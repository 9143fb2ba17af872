package dev.bellman.processor.probe;

import dev.bellman.spi.Figures;
import dev.bellman.spi.Inspection.Pair;
import dev.bellman.spi.Inspection.Transition;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sound static model came to.
 *
 * @param fingerprint a hash of all its answers
 * @param tables the available actions of each state; empty if it is large or depends on time
 * @param figures its solution, if that was asked for
 * @param tree what the figures are of, unless they are the optimum's
 * @param states its states, if there are tables or figures
 */
public record Snapshot(
    String fingerprint,
    List<List<Pair>> tables,
    @Nullable Figures figures,
    @Nullable SeenTree tree,
    SeenValues states,
    SeenValues actions) {

  /** Beyond so many transitions the runtime's kernels are faster than generated operators. */
  public static final int MAX_LISTED_TRANSITIONS = 1_000;

  void writeTo(DataOutputStream out) throws IOException {
    Wire.writeText(out, fingerprint);
    Wire.writeList(out, tables, (to, pairs) -> Wire.writeList(to, pairs, Snapshot::writePair));
    out.writeBoolean(figures != null);
    if (figures != null) {
      Wire.writeInts(out, figures.choices());
      Wire.writeDoubles(out, figures.values());
      Wire.writeDoubles(out, figures.q());
      Wire.writeDoubles(out, figures.qErrorBounds());
      out.writeDouble(figures.errorBound());
      out.writeDouble(figures.policyLossBound());
    }
    out.writeBoolean(tree != null);
    if (tree != null) {
      tree.writeTo(out);
    }
    states.writeTo(out);
    actions.writeTo(out);
  }

  static Snapshot readFrom(DataInputStream in) throws IOException {
    return new Snapshot(
        Wire.readText(in),
        Wire.readList(in, from -> Wire.readList(from, Snapshot::readPair)),
        in.readBoolean() ? readFigures(in) : null,
        in.readBoolean() ? SeenTree.readFrom(in) : null,
        SeenValues.readFrom(in),
        SeenValues.readFrom(in));
  }

  private static Figures readFigures(DataInputStream in) throws IOException {
    return new Figures(
        Wire.readInts(in),
        Wire.readDoubles(in),
        Wire.readDoubles(in),
        Wire.readDoubles(in),
        in.readDouble(),
        in.readDouble());
  }

  private static void writePair(DataOutputStream out, Pair pair) throws IOException {
    out.writeInt(pair.action());
    out.writeDouble(pair.reward());
    Wire.writeList(
        out,
        pair.row(),
        (to, transition) -> {
          to.writeInt(transition.next());
          to.writeDouble(transition.probability());
        });
  }

  private static Pair readPair(DataInputStream in) throws IOException {
    return new Pair(
        in.readInt(),
        in.readDouble(),
        Wire.readList(in, from -> new Transition(from.readInt(), from.readDouble())));
  }
}
