/** Solvers that take one sweep for each step: a finite horizon, and reaching within some steps. */
@NullMarked
package dev.bellman.internal.horizon;

import org.jspecify.annotations.NullMarked;
