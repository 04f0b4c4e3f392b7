package dev.daybreak.project.graph;

import dev.daybreak.sql.table.TableName;
import java.util.Optional;

/**
 * One dependency in the graph: the child task needs something that the parent task produces.
 *
 * @param subject what for: a table, a function or a resource
 * @param table the subject, if it is one
 * @param annotated whether an {@code extra_input} or {@code extra_output} annotation made the link
 */
public record Edge(String parent, String child, String subject, Optional<TableName> table, boolean annotated) {}
