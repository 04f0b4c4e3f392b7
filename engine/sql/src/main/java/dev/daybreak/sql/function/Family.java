package dev.daybreak.sql.function;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The groups of built-in functions in the catalogue, with the most used first. A look-up searches them in this order,
 * and builds a group's definitions only when it gets there, so most scripts never pay for the rare groups.
 */
enum Family {
    OPERATORS("Operators"),
    CONDITIONAL("Conditions"),
    AGGREGATE("Aggregates"),
    STRING("Strings"),
    DATE("Dates and times"),
    DATE_TEXT("Formatting and parsing times"),
    TIME_OF_DAY("Times of day, as microseconds since midnight"),
    MATH("Mathematics"),
    WINDOW("Windows"),
    REGEX("Regular expressions"),
    TABLE("Table functions"),
    ARRAY("Arrays"),
    MAP("Maps and structs"),
    LAMBDA("Functions that take a lambda"),
    STATISTICS("Statistical aggregates"),
    JSON("JSON"),
    ENCODING("Encodings, URLs and hashes"),
    NETWORK("IP addresses and hosts"),
    OTHER("Sampling and identifiers");

    private static final Map<Family, Map<String, FunctionDefinition>> BUILT = new ConcurrentHashMap<>();

    private final String title;

    Family(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    Optional<FunctionDefinition> find(String name) {
        return Optional.ofNullable(byName().get(name));
    }

    List<FunctionDefinition> definitions() {
        return switch (this) {
            case OPERATORS -> Operators.ROWS;
            case CONDITIONAL -> ConditionalFunctions.ROWS;
            case AGGREGATE -> AggregateFunctions.ROWS;
            case STRING -> StringFunctions.ROWS;
            case DATE -> DateFunctions.ROWS;
            case DATE_TEXT -> DateTextFunctions.ROWS;
            case MATH -> MathFunctions.ROWS;
            case WINDOW -> WindowFunctions.ROWS;
            case REGEX -> RegexFunctions.ROWS;
            case TABLE -> TableFunctions.ROWS;
            case ARRAY -> ArrayFunctions.ROWS;
            case MAP -> MapFunctions.ROWS;
            case LAMBDA -> LambdaFunctions.ROWS;
            case STATISTICS -> StatisticalFunctions.ROWS;
            case JSON -> JsonFunctions.ROWS;
            case ENCODING -> EncodingFunctions.ROWS;
            case NETWORK -> NetworkFunctions.ROWS;
            case TIME_OF_DAY -> TimeOfDayFunctions.ROWS;
            case OTHER -> OtherFunctions.ROWS;
        };
    }

    private Map<String, FunctionDefinition> byName() {
        return BUILT.computeIfAbsent(this, family -> {
            Map<String, FunctionDefinition> byName = new HashMap<>();
            definitions().forEach(definition -> definition.names().forEach(name -> byName.put(name, definition)));
            return byName;
        });
    }
}
