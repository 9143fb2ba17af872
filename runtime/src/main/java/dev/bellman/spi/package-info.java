/**
 * What generated classes and the processor call. It is not for hand-written code, and may change
 * with any version. A class that was generated for another version gets a message that says so.
 */
@NullMarked
package dev.bellman.spi;

import org.jspecify.annotations.NullMarked;
