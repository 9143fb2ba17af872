package dev.bellman.processor.probe;

import dev.bellman.analysis.PolicyTree.Amount;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.Condition;
import dev.bellman.analysis.PolicyTree.Node;
import dev.bellman.analysis.PolicyTree.OneOf;
import dev.bellman.analysis.PolicyTree.Split;
import dev.bellman.analysis.PolicyTree.StepAtMost;
import dev.bellman.analysis.PolicyTree.Take;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A fitted tree without the user's objects, from which the compiler can write it as source.
 *
 * @param root has the numbers of actions, and for the values of a {@link OneOf} their positions
 *     among the feature's levels
 * @param features those that it asks
 * @param canCallFeatures whether an app without Bellman can call a {@code @Feature}
 * @param menus each list of actions that some state offers, ended by −1
 * @param menuStarts where the list of each state starts, step by step
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record SeenTree(
    Node<Integer> root,
    List<SeenFeature> features,
    boolean canCallFeatures,
    int[] menus,
    int[] menuStarts) {

  /**
   * One feature.
   *
   * @param levels the values that occur
   * @param levelOfState a position among those; −1 where the feature doesn't apply
   */
  public record SeenFeature(String name, List<Level> levels, int[] levelOfState) {}

  /**
   * One value of a feature.
   *
   * @param name that of an enum constant, or else the value as text
   * @param literal the value as source, with a string that no other level has for an enum constant
   */
  public record Level(String name, String literal) {}

  private enum Form {
    SPLIT,
    TAKE,
    AMOUNT,
    AT_MOST,
    ONE_OF,
    STEP
  }

  void writeTo(DataOutputStream out) throws IOException {
    write(out, root);
    Wire.writeList(out, features, SeenTree::writeFeature);
    out.writeBoolean(canCallFeatures);
    Wire.writeInts(out, menus);
    Wire.writeInts(out, menuStarts);
  }

  static SeenTree readFrom(DataInputStream in) throws IOException {
    return new SeenTree(
        readNode(in),
        Wire.readList(in, SeenTree::readFeature),
        in.readBoolean(),
        Wire.readInts(in),
        Wire.readInts(in));
  }

  private static void write(DataOutputStream out, Node<Integer> node) throws IOException {
    if (node instanceof Split<Integer> split) {
      Wire.writeText(out, Form.SPLIT.name());
      write(out, split.condition());
      write(out, split.yes());
      write(out, split.no());
    } else if (node instanceof Take<Integer> take) {
      Wire.writeText(out, Form.TAKE.name());
      Wire.writeList(out, take.actions(), DataOutputStream::writeInt);
      out.writeBoolean(take.orFirst());
    } else if (node instanceof Amount<Integer> amount) {
      Wire.writeText(out, Form.AMOUNT.name());
      out.writeLong(amount.constant());
      Wire.writeText(out, amount.less().orElse(""));
      out.writeBoolean(amount.orNearest());
    }
  }

  private static Node<Integer> readNode(DataInputStream in) throws IOException {
    return switch (Form.valueOf(Wire.readText(in))) {
      case SPLIT -> new Split<>(readCondition(in), readNode(in), readNode(in));
      case TAKE -> new Take<>(Wire.readList(in, DataInputStream::readInt), in.readBoolean());
      default ->
          new Amount<>(
              in.readLong(),
              Optional.of(Wire.readText(in)).filter(name -> !name.isEmpty()),
              in.readBoolean());
    };
  }

  private static void write(DataOutputStream out, Condition condition) throws IOException {
    if (condition instanceof AtMost limit) {
      Wire.writeText(out, Form.AT_MOST.name());
      Wire.writeText(out, limit.feature());
      out.writeDouble(limit.threshold());
      out.writeBoolean(limit.orAbsent());
    } else if (condition instanceof OneOf among) {
      Wire.writeText(out, Form.ONE_OF.name());
      Wire.writeText(out, among.feature());
      Wire.writeList(out, among.values(), (to, level) -> to.writeInt((Integer) level));
      out.writeBoolean(among.orAbsent());
    } else if (condition instanceof StepAtMost step) {
      Wire.writeText(out, Form.STEP.name());
      out.writeInt(step.step());
    }
  }

  private static Condition readCondition(DataInputStream in) throws IOException {
    return switch (Form.valueOf(Wire.readText(in))) {
      case AT_MOST -> new AtMost(Wire.readText(in), in.readDouble(), in.readBoolean());
      case ONE_OF ->
          new OneOf(
              Wire.readText(in), Wire.readList(in, DataInputStream::readInt), in.readBoolean());
      default -> new StepAtMost(in.readInt());
    };
  }

  private static void writeFeature(DataOutputStream out, SeenFeature feature) throws IOException {
    Wire.writeText(out, feature.name());
    Wire.writeList(
        out,
        feature.levels(),
        (to, level) -> {
          Wire.writeText(to, level.name());
          Wire.writeText(to, level.literal());
        });
    Wire.writeInts(out, feature.levelOfState());
  }

  private static SeenFeature readFeature(DataInputStream in) throws IOException {
    return new SeenFeature(
        Wire.readText(in),
        Wire.readList(in, from -> new Level(Wire.readText(from), Wire.readText(from))),
        Wire.readInts(in));
  }
}
