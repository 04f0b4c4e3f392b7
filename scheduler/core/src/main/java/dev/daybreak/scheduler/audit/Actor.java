package dev.daybreak.scheduler.audit;

/**
 * Who acts, and why.
 *
 * @param reason may be empty
 */
public record Actor(String name, String reason) {
    /** Of a name that a person types in. */
    public static final int LONGEST_NAME = 80;

    /** The user who runs this process. Java calls one with no passwd entry "?". */
    public static Actor localUser(String reason) {
        String name = System.getProperty("user.name");
        return new Actor(name.equals("?") ? "a user with no name" : name, reason);
    }

    /** Such as {@code approved by ada: known holiday}. */
    public String did(String action) {
        return action + " by " + name + (reason.isEmpty() ? "" : ": " + reason);
    }
}
