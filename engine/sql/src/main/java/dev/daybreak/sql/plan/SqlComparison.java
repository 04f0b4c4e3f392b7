package dev.daybreak.sql.plan;

/** The comparison operators, spelled as both engines read them. */
public enum SqlComparison {
    EQUAL("="),
    NOT_EQUAL("<>"),
    NULL_SAFE_EQUAL("IS NOT DISTINCT FROM"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String sql;

    SqlComparison(String sql) {
        this.sql = sql;
    }

    public String sql() {
        return sql;
    }
}
