@file:JvmName("Decide")

package app

fun main() {
    val today = Day.Open(tills = 1)
    println("action " + StallEvaluator.action(today))
    println("value " + StallEvaluator.value(today))
}
