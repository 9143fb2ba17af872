/** Models to ask every question of, each in any size. */
@NullMarked
package dev.bellman.benchmarks.questions;

import org.jspecify.annotations.NullMarked;
