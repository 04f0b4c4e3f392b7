package dev.daybreak.app.cli.importing.export;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The settings that a workflow passes on to its nodes in FlowSpec, one of DataWorks' export formats. The nodes are in
 * the workflow's own file, or in the folders below it.
 *
 * @param flow the dependencies that the workflow lists for its nodes
 */
record SpecWorkflow(
        String name,
        boolean manual,
        JsonNode definition,
        JsonNode trigger,
        Map<String, String> parameters,
        NodeLinks links,
        List<SpecLinks.Entry> flow) {

    static final SpecWorkflow NONE =
            new SpecWorkflow("", false, Trees.NOTHING, Trees.NOTHING, Map.of(), NodeLinks.NONE, List.of());

    /** The document itself, as the workflow of the nodes directly under {@code spec}. */
    SpecWorkflow document(SpecFile file) {
        Map<String, String> all = new LinkedHashMap<>(parameters);
        for (JsonNode variable : file.list(file.spec(), "variables")) {
            if (!file.text(variable, "scope").orElse("").startsWith("Node")) {
                put(file, variable, all);
            }
        }
        boolean isWorkflow = file.text(file.spec(), "type").orElse("").endsWith("Workflow");
        return new SpecWorkflow(
                file.text(file.spec(), "name").filter(given -> isWorkflow).orElse(name),
                manual || isManual(file, file.root()) || isManual(file, file.spec()),
                definition,
                file.spec().has("trigger") ? file.follow(file.spec().path("trigger"), "triggers") : trigger,
                all,
                links,
                withFlowOf(file, file.spec()));
    }

    /** One of the workflows that the document lists. */
    SpecWorkflow member(SpecFile file, JsonNode workflow) {
        Map<String, String> all = new LinkedHashMap<>(parameters);
        file.list(file.follow(workflow.path("script"), "scripts"), "parameters", "variables")
                .forEach(variable -> put(file, variable, all));
        return new SpecWorkflow(
                file.text(workflow, "name").orElse(name),
                manual || isManual(file, workflow),
                workflow,
                file.follow(workflow.path("trigger"), "triggers"),
                all,
                // What names the workflow by its ID waits for all its nodes.
                SpecLinks.of(file, workflow, flow)
                        .withOutput(file.text(workflow, "id")
                                .orElse(file.path() + "#workflow " + SpecLinks.idOf(file, workflow))),
                withFlowOf(file, workflow));
    }

    private List<SpecLinks.Entry> withFlowOf(SpecFile file, JsonNode holder) {
        return Stream.concat(flow.stream(), SpecLinks.flow(file, holder).stream())
                .toList();
    }

    private static boolean isManual(SpecFile file, JsonNode object) {
        return file.text(object, "kind", "type").orElse("").matches("(Manual|Temporary|Trigger).*");
    }

    private static void put(SpecFile file, JsonNode variable, Map<String, String> parameters) {
        file.text(variable, "name")
                .ifPresent(
                        key -> parameters.put(key, file.text(variable, "value").orElse("")));
    }
}
