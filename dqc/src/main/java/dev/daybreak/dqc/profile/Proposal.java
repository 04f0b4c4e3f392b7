package dev.daybreak.dqc.profile;

/** A rule that a table's history suggests, with the observation that supports it. */
public record Proposal(String rule, String reason) {}
