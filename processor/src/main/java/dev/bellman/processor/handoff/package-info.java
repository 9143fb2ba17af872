/** What KSP, which can't run code, leaves for the javac pass that follows kotlinc. */
@NullMarked
package dev.bellman.processor.handoff;

import org.jspecify.annotations.NullMarked;
