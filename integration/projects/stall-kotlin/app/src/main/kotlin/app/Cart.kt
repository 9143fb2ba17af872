package app

const val CUPS = 1
