package dev.bellman

/** What the blocks of [mdp] and [chain] share: the settings, and the rules that look only at a state. */
@BellmanDsl
public abstract class ModelScope<S : Any, A : Any> internal constructor(states: List<S>?, actions: List<A>?) {
    // Without a list of actions, the block gives a function that takes the place of this one.
    internal val builder: MdpBuilder<S, A> = when {
        actions != null -> if (states == null) Mdp.reachableBuilder(actions) else Mdp.builder(states, actions)
        states == null -> Mdp.reachableBuilder { mutableListOf() }
        else -> Mdp.builder(states) { mutableListOf() }
    }
    internal val ruleTable = RuleTable(states, actions)

    /** The discount, from 0 to 1. Required, unless there is a [horizon]: then it defaults to 1. */
    public var discount: Number? = null

    /** With rates or durations, makes what is paid at time t count e^(−rate t), in place of a [discount]. */
    public var discountRate: Number? = null

    /** The number of steps after which every episode ends. */
    public var horizon: Int? = null

    /** Whether rewards are costs, to be made as small as possible. */
    public var minimize: Boolean = false

    /** Whether to keep only the states that can be reached from the initial ones. */
    public var reachableOnly: Boolean = false

    /** How many reachable states may be found before the search gives up. */
    public var maxReachableStates: Int? = null

    /** Places the states on a map, which reports then draw. */
    public var grid: Grid<S>? = null

    /** Is told how the building of the tables goes. */
    public var progress: ProgressListener? = null

    /** Makes it a fault to reach a state that fails the test. Only for reachable states. */
    public fun within(allowed: (state: S) -> Boolean) {
        builder.within { allowed(it) }
    }

    /** Names a coordinate of the states: a number, a flag, an enum or text, or null where it doesn't apply. */
    public fun feature(name: String, rule: (state: S) -> Any?) {
        builder.feature(name) { rule(it) }
    }

    /** Names the unit of rewards and that of time, such as "€" and "week", for reports. */
    public fun units(amount: String = "", time: String = "") {
        builder.units(amount, time)
    }

    /** Always starts in [state]. */
    public fun initial(state: S) {
        builder.initial(state)
    }

    /** Draws the first state from the chances that [describe] gives. */
    public fun initial(describe: ChanceScope<S>.() -> Unit) {
        builder.initialChances { ChanceScope(it).describe() }
    }

    /** Marks [states] as ending the episode. They are worth 0. */
    public fun terminal(vararg states: S) {
        states.forEach { ruleTable.requireState("terminal", it) }
        val marked = states.toHashSet()
        terminal { it in marked }
    }

    /** Marks the states that pass [rule] as ending the episode. They are worth 0. */
    public fun terminal(rule: (state: S) -> Boolean) {
        ruleTable.endings += rule
        builder.terminal { rule(it) }
    }

    /** Adds a reward for each step that leaves a state. */
    public fun reward(rule: (state: S) -> Number) {
        builder.reward { s -> rule(s).toDouble() }
    }

    /** Adds to a named [part] of the reward an amount for each step that leaves a state. */
    public fun reward(part: String, rule: (state: S) -> Number) {
        builder.reward(part) { s -> rule(s).toDouble() }
    }

    /** Adds to a measure, which is tracked but not optimised, an amount for each step that leaves a state. */
    public fun measure(name: String, rule: (state: S) -> Number) {
        builder.measure(name) { s -> rule(s).toDouble() }
    }

    /** Adds a reward for each unit of time in a state. */
    public fun rewardRate(rule: (state: S) -> Number) {
        builder.rewardRate { s -> rule(s).toDouble() }
    }

    /** Adds to a named [part] of the reward an amount for each unit of time in a state. */
    public fun rewardRate(part: String, rule: (state: S) -> Number) {
        builder.rewardRate(part) { s -> rule(s).toDouble() }
    }

    /** Adds to a measure, which is tracked but not optimised, an amount for each unit of time in a state. */
    public fun measureRate(name: String, rule: (state: S) -> Number) {
        builder.measureRate(name) { s -> rule(s).toDouble() }
    }

    /** Sets what a non-terminal state is worth when the [horizon] arrives; 0 if unset. */
    public fun finalValue(rule: (state: S) -> Number) {
        builder.finalValue { rule(it).toDouble() }
    }

    internal fun build(): Mdp<S, A> = finished().build()

    internal fun buildLongRun(): LongRun<S, A> = finished().buildLongRun()

    private fun finished(): MdpBuilder<S, A> {
        discount?.let { builder.discount(it.asWritten()) }
        discountRate?.let { builder.discountRate(it.asWritten()) }
        horizon?.let { builder.horizon(it) }
        maxReachableStates?.let { builder.maxReachableStates(it) }
        grid?.let { builder.grid(it) }
        progress?.let { builder.progress(it) }
        if (minimize) builder.minimize()
        if (reachableOnly) builder.reachableOnly()
        ruleTable.addTo(builder)
        return builder
    }
}

/** Reads `0.1f` as 0.1 and not as 0.10000000149, so that chances add up as they seem to. */
internal fun Number.asWritten(): Double = if (this is Float) toString().toDouble() else toDouble()
