package app

import app.Robot.Charge
import app.Robot.Move
import dev.bellman.get
import dev.bellman.mdp

fun main() {
    val robot = RobotMdp.create()
    println("reward " + robot.reward(Charge.HIGH, Move.SEARCH))
    println("value " + robot.solve()[Charge.HIGH])

    val steady = mdp<Charge, Move> {
        discount = 0.5
        transition { s, _ -> goTo(s) }
        reward { _, _ -> 3 }
    }
    println("steady " + steady.solve()[Charge.LOW])
}
