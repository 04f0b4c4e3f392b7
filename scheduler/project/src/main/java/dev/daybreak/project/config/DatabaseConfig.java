package dev.daybreak.project.config;

import java.util.Optional;

/** A JDBC connection. The URL is a secret too, because it can carry a password. */
public record DatabaseConfig(Secret url, Optional<Secret> user, Optional<Secret> password) {}
