package dev.bellman.formats;

import java.util.ArrayList;
import java.util.List;

/** Numbers names as they are met. A HashMap's nodes would take as much room as the names do. */
final class NameIndex {
  final List<String> names = new ArrayList<>();
  long characters;

  /** Open addressing: a name's number plus one, or 0 for a free slot. At most half are taken. */
  private int[] slots = new int[16];

  boolean contains(String name) {
    return slots[slotOf(name)] > 0;
  }

  int number(String name) {
    int slot = slotOf(name);
    if (slots[slot] > 0) {
      return slots[slot] - 1;
    }
    names.add(name);
    characters += name.length();
    slots[slot] = names.size();
    if (2 * names.size() > slots.length) {
      slots = new int[2 * slots.length];
      for (int i = 0; i < names.size(); i++) {
        slots[slotOf(names.get(i))] = i + 1;
      }
    }
    return names.size() - 1;
  }

  private int slotOf(String name) {
    int slot = (name.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    while (slots[slot] > 0 && !names.get(slots[slot] - 1).equals(name)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
