package dev.daybreak.app.web.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.web.Browser;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.Keys;

/** The query page in a browser, as a person uses it. */
record QueryPage(Browser browser) {
    static final String RUN = Keys.chord(Keys.CONTROL, Keys.ENTER);
    static final String COMPLETE = Keys.chord(Keys.CONTROL, Keys.SPACE);

    private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";

    /** Waits until the editor has started and knows the tables. */
    QueryPage ready() {
        browser.sees("#tables", "orders");
        return this;
    }

    void press(CharSequence... keys) {
        browser.driver().switchTo().activeElement().sendKeys(keys);
    }

    /** Replaces the text at once, as pasting does. A bar in it marks the cursor, and two mark a selection. */
    void paste(String text) {
        script("""
                const editor = %s, parts = arguments[0].split("|");
                const after = count => editor.posFromIndex(parts.slice(0, count).join("").length);
                editor.setValue(parts.join(""));
                editor.setSelection(after(1), after(Math.max(1, parts.length - 1)));
                editor.focus();""".formatted(EDITOR), text);
    }

    void run(String text) {
        paste(text);
        press(RUN);
    }

    /** Types through an input method, which shows the spelling until a word is chosen. */
    void compose(String spelling) {
        browser.driver()
                .executeCdpCommand(
                        "Input.imeSetComposition",
                        Map.of(
                                "text",
                                spelling,
                                "selectionStart",
                                spelling.length(),
                                "selectionEnd",
                                spelling.length()));
    }

    void choose(String word) {
        browser.driver().executeCdpCommand("Input.insertText", Map.of("text", word));
    }

    void holds(String sql) {
        browser.eventually(
                () -> assertThat(script("return document.querySelector('.CodeMirror')?.CodeMirror.getValue()"))
                        .isEqualTo(sql));
    }

    /** Waits until the elements have exactly these texts. */
    void shows(String selector, String... expected) {
        browser.eventually(() -> assertThat(texts(selector)).containsExactly(expected));
    }

    List<String> texts(String selector) {
        var found = (List<?>)
                script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        return found.stream().map(String::valueOf).toList();
    }

    Object script(String script, Object... arguments) {
        return browser.driver().executeScript(script, arguments);
    }

    /** Chromium also complains of every answer that is a refusal, though the page expects those. */
    List<String> complaintsBeyond(String status) {
        return browser.complaints().stream()
                .filter(complaint -> !complaint.contains("responded with a status of " + status))
                .toList();
    }
}
