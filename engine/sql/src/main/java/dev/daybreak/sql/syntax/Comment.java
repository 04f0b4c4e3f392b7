package dev.daybreak.sql.syntax;

import dev.daybreak.sql.problem.Position;

/**
 * A line comment, where annotations live.
 *
 * @param text the rest of the line, starting with the two dashes
 */
public record Comment(String text, Position position) {}
