package dev.daybreak.engine;

/**
 * The memory and disk that one query of a reader, such as a user of the query page, may take. It is granted apart from
 * the memory limit that scheduled statements share.
 *
 * @param diskBytes the limit on spilled data and the file of the answer together
 */
public record Confinement(long memoryBytes, long diskBytes) {}
