/** The search for a small decision tree that loses little. Nothing here is proved. */
@NullMarked
package dev.bellman.internal.tree;

import org.jspecify.annotations.NullMarked;
