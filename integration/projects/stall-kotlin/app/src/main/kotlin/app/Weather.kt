package app

fun dry(): Double = 0.75
