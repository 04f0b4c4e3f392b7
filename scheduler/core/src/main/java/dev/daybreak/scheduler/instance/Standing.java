package dev.daybreak.scheduler.instance;

/**
 * Where an instance stands once the outcome of an attempt has been stored.
 *
 * @param state {@code WAITING} if it will be tried again, {@code RUNNING} if its UNLOADs are still owed
 */
public record Standing(InstanceState state, String reason) {

    /** Its tables are published, and the same attempt goes on to deliver its UNLOADs. */
    public static final Standing OWES_EXPORTS = new Standing(InstanceState.RUNNING, "");
}
