/**
 * What javac runs to refuse a compile that would leave generated code out of date. No program loads
 * it, so the jar keeps it under {@code META-INF/versions}, which shrinkers and Android's tools
 * skip.
 */
@NullMarked
package dev.bellman.internal.guard;

import org.jspecify.annotations.NullMarked;
