package dev.daybreak.scheduler.audit;

/**
 * Who acts, and why.
 *
 * @param reason may be empty
 */
public record Actor(String name, String reason) {

    /** The user who runs this process. */
    public static Actor localUser(String reason) {
        return new Actor(System.getProperty("user.name"), reason);
    }

    /** Such as {@code approved by ada: known holiday}. */
    public String did(String action) {
        return action + " by " + name + (reason.isEmpty() ? "" : ": " + reason);
    }
}
