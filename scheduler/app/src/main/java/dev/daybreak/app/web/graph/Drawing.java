package dev.daybreak.app.web.graph;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Where the boxes and arrows of some tasks or columns go, in pixels. It holds no states, so it serves every date. */
public record Drawing(int width, int height, List<Box> boxes, List<Arrow> arrows) {
    public static final int BOX_HEIGHT = 34;

    private static final int LONGEST_LABEL = 34;

    /** @param id what the links call it, such as a task's name */
    public record Box(String id, String label, int x, int y, int width) {}

    /**
     * All the edges from one task to another.
     *
     * @param annotated whether only annotations make the link
     */
    public record Link(String parent, String child, List<String> subjects, boolean annotated) {}

    /** @param path in SVG's notation */
    public record Arrow(Link link, String path) {}

    /** Cut in the middle, since long names differ at either end. */
    static String label(String name) {
        return StringUtils.abbreviateMiddle(name, "…", LONGEST_LABEL);
    }
}
