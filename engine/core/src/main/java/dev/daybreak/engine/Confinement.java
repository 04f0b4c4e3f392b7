package dev.daybreak.engine;

/**
 * What one query of a reader may take from the machine. None of it comes out of what the schedule's statements share.
 *
 * @param diskBytes for what it spills and the file of its answer together
 */
public record Confinement(long memoryBytes, long diskBytes) {}
