package dev.daybreak.sql.syntax;

/**
 * An associative operator whose operands are kept in one flat list. Scripts repeat these thousands of times, and a tree
 * that deep would overflow the stack.
 */
public enum ChainOperator {
    AND("AND"),
    OR("OR"),
    CONCAT("||");

    private final String symbol;

    ChainOperator(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }
}
