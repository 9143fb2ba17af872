package dev.bellman.examples.kotlin

import dev.bellman.at
import dev.bellman.get
import java.util.Locale

fun main() {
    val robot = RobotMdp.create()
    show("Recycling robot, from an annotated object", robot.solve())
    show("Its cautious policy", robot.evaluate(RobotMdp.cautious()))
    show("The same robot, from the rules of the DSL", robotFromRules().solve())
    show("Pump replacement, from a data class and a companion", PumpMdp.create().solve())
    show("Kiosk orders, from a class with parameters", KioskMdp.create(Kiosk(shelf = 5, price = 4.0)).solve())

    val sale = ticketSale(seats = 2, days = 8).solve()
    val advice = (0 until 8).joinToString("\n") { day ->
        "day %d: ask %d, worth %5.2f".format(Locale.ROOT, day, sale.action(day, 2), sale.at(day)[2])
    }
    show("Two unsold tickets, from the functions of the DSL", advice)

    val knight = DuelMdp.create().solve()
    val plan = (4 downTo 1).joinToString("\n") { health ->
        val tactics = (4 downTo 1).map { troll -> knight.action(Scene.Fight(health, troll, hasPotion = false)) }
        "health $health, no potion, troll from 4 to 1: $tactics"
    }
    val risk = knight.measure(DuelMdp.FALLS).expectedReturn()
    val summary = "worth %.2f, with a chance of %.3f of falling".format(Locale.ROOT, knight.expectedReturn(), risk)
    show("A knight's duel, from sealed states", "$plan\n$summary")

    val fight = Scene.Fight(health = 1, troll = 4, hasPotion = true)
    val tactic: Tactic = DuelEvaluator.action(fight)
    val worth: Double = DuelEvaluator.value(fight)
    show("One decision, from the evaluator", "$fight: $tactic, worth %.2f".format(Locale.ROOT, worth))
}

private fun show(title: String, result: Any) {
    val heading = "Kotlin: $title"
    println("\n$heading\n${"=".repeat(heading.length)}\n$result")
}
