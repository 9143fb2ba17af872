package dev.bellman.examples.kotlin

import dev.bellman.OutcomeScope
import dev.bellman.annotation.Actions
import dev.bellman.annotation.Initial
import dev.bellman.annotation.MdpModel
import dev.bellman.annotation.Measure
import dev.bellman.annotation.Range
import dev.bellman.annotation.Reward
import dev.bellman.annotation.States
import dev.bellman.annotation.Terminal
import dev.bellman.annotation.Transition

@States
sealed interface Scene {
    @Initial
    data object AtTheGate : Scene

    data class Fight(
        @param:Range(min = 1, max = 4) val health: Int,
        @param:Range(min = 1, max = 4) val troll: Int,
        val hasPotion: Boolean,
    ) : Scene

    @Terminal
    enum class Over : Scene { WON, FLED, FALLEN }
}

enum class Tactic { ENTER, STRIKE, LUNGE, DRINK, FLEE }

/** A game's knight decides how to fight a troll for its hoard, and when to run. */
@MdpModel(discount = 1.0, compilePolicy = true)
object Duel {
    @Actions
    fun tactics(scene: Scene) = when {
        scene !is Scene.Fight -> listOf(Tactic.ENTER, Tactic.FLEE)
        scene.hasPotion -> listOf(Tactic.STRIKE, Tactic.LUNGE, Tactic.DRINK, Tactic.FLEE)
        else -> listOf(Tactic.STRIKE, Tactic.LUNGE, Tactic.FLEE)
    }

    @Transition
    fun OutcomeScope<Scene>.turn(scene: Scene, tactic: Tactic) {
        when {
            tactic == Tactic.FLEE -> goTo(Scene.Over.FLED)
            scene !is Scene.Fight -> goTo(Scene.Fight(health = 4, troll = 4, hasPotion = true))
            tactic == Tactic.DRINK -> goTo(scene.copy(health = minOf(scene.health + 2, 4), hasPotion = false))
            tactic == Tactic.STRIKE -> attack(scene, chance = 0.55, damage = 1)
            else -> attack(scene, chance = 0.35, damage = 2)
        }
    }

    @Reward
    fun hoard(scene: Scene, tactic: Tactic, next: Scene) = if (next == Scene.Over.WON) 100 else 0

    @Reward
    fun revival(scene: Scene, tactic: Tactic, next: Scene) = -40 * falls(scene, tactic, next)

    @Measure
    fun falls(scene: Scene, tactic: Tactic, next: Scene) = if (next == Scene.Over.FALLEN) 1 else 0

    /** A miss lets the troll hit back. */
    private fun OutcomeScope<Scene>.attack(fight: Scene.Fight, chance: Double, damage: Int) {
        goTo(if (fight.troll > damage) fight.copy(troll = fight.troll - damage) else Scene.Over.WON, chance)
        otherwise(if (fight.health > 1) fight.copy(health = fight.health - 1) else Scene.Over.FALLEN)
    }
}
