package dev.daybreak.scheduler.alert;

/** How far an alert has come on one channel. */
public enum DeliveryState {
    PENDING,
    SENT,
    /** Refused, or tried for too long. It is sent again only on request. */
    FAILED,
    /** Quiet hours deferred it, and what it reports was mended meanwhile. */
    WITHDRAWN
}
