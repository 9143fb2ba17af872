package dev.bellman;

/**
 * An answer that is a table with a chart, such as a frontier, a sweep or a tree's losses. Its
 * {@code toString} prints the table, {@code Csv.of} exports it, and {@code Report.of} draws it.
 */
public interface Analysis {}
