package dev.bellman.analysis

import kotlin.random.Random
import kotlin.random.asJavaRandom

/** Adds an input with a range, as in `input("failure", 0.1, 0.05..0.2)`. */
public fun <R : Any> Study<R>.input(name: String, base: Number, range: ClosedFloatingPointRange<Double>): Study<R> =
    input(name, base.toDouble(), range.start, range.endInclusive)

/** Adds an input with a range, from numbers of any type. It takes the fractions between them too. */
public fun <R : Any> Study<R>.input(name: String, base: Number, low: Number, high: Number): Study<R> =
    input(name, base.toDouble(), low.toDouble(), high.toDouble())

/** Adds an input with a distribution, given by its [quantile] function. */
public fun <R : Any> Study<R>.input(name: String, base: Number, quantile: (level: Double) -> Double): Study<R> =
    input(name, base.toDouble()) { quantile(it) }

/** Adds an input that takes only whole numbers, as in `wholeInput("shelf", 8, 4..12)`. */
public fun <R : Any> Study<R>.wholeInput(name: String, base: Int, range: IntRange): Study<R> =
    wholeInput(name, base.toLong(), range.first.toLong(), range.last.toLong())

/** Draws the inputs with Kotlin's generator. */
public fun <R : Any> Study<R>.sample(draws: Int, random: Random): Draws<R> = sample(draws, random.asJavaRandom())
