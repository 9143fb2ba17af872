/** Models that are set aside. Never tune on these, or they say nothing about others. */
@NullMarked
package dev.bellman.benchmarks.questions.unseen;

import org.jspecify.annotations.NullMarked;
