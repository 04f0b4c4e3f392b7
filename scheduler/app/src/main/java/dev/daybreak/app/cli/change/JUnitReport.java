package dev.daybreak.app.cli.change;

import dev.daybreak.engine.Disk;
import dev.daybreak.project.unit.TestFiles;
import dev.daybreak.scheduler.unit.TestResult;
import dev.daybreak.scheduler.unit.TestResult.Status;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of tests in the XML that CI systems read. */
record JUnitReport(List<TestResult> results) {
    /** What XML 1.0 cannot hold, even when it is escaped. */
    private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n\\t]]");

    void writeTo(Path file) throws IOException {
        var text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuites");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "daybreak");
            xml.writeAttribute("tests", Integer.toString(results.size()));
            xml.writeAttribute("failures", count(Status.FAILED));
            xml.writeAttribute("errors", count(Status.INVALID));
            xml.writeAttribute(
                    "time", seconds(results.stream().map(TestResult::elapsed).reduce(Duration.ZERO, Duration::plus)));
            for (TestResult result : results) {
                write(result, xml);
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        Files.createDirectories(Disk.parent(file));
        Files.writeString(file, text + "\n");
    }

    private static void write(TestResult result, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", storable(result.name()));
        xml.writeAttribute("classname", storable(result.task().isEmpty() ? TestFiles.FOLDER : result.task()));
        xml.writeAttribute("file", storable(result.path()));
        xml.writeAttribute("time", seconds(result.elapsed()));
        if (result.status() != Status.PASSED) {
            xml.writeStartElement(result.status() == Status.FAILED ? "failure" : "error");
            xml.writeAttribute("message", storable(result.message()));
            xml.writeCharacters(storable(String.join("\n", TestText.explanation(result))));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private String count(Status status) {
        return Long.toString(
                results.stream().filter(result -> result.status() == status).count());
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }

    private static String storable(String text) {
        return FORBIDDEN.matcher(text).replaceAll("\uFFFD");
    }
}
