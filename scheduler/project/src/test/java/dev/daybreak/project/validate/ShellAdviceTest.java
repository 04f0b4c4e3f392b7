package dev.daybreak.project.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.TestProject;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellAdviceTest {
    @TempDir
    Path directory;

    /** A caret marks the command that the warning must point at, and ¶ a line's end. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "^curl -o a.csv x¶gzip a.csv",
                "#!/bin/bash¶# set -e¶^load a; load b",
                "^load a¶echo 'done; set -e'",
                "^load a¶load b¶set -e",
                "set -e¶load a¶set +e¶^load b¶load c",
                "set -u¶^cd data¶rm old",
                "^fetch && unpack¶publish",
                "for f in a b; do¶  ^load $f¶done",
                "load a || exit 1¶^load b¶exit 0",
                "^load a \\¶  --fast¶load b",
                "if [ -f a ]; then¶  ^load a¶fi¶load b"
            })
    void aCommandWhoseFailureWouldPassIsPointedAt(String marked) {
        String script = marked.replace("¶", "\n");

        assertThat(advice(script.replace("^", "")))
                .map(Problem::position)
                .contains(Position.after(script.substring(0, script.indexOf('^'))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "load a",
                "set -euo pipefail¶load a¶load b",
                "set -x -e¶load a¶load b",
                "set -o errexit¶load a¶load b",
                "#!/bin/bash -eu¶load a¶load b",
                "trap 'exit 1' ERR¶load a¶load b",
                "load a &&¶  load b &&¶  load c",
                "load a || exit 1¶load b",
                "load a¶if [ \"$?\" -ne 0 ]; then exit 1; fi¶load b",
                "load a¶exit $?",
                "if ! load a; then¶  exit 1¶fi¶load b",
                "if [ -f a ]; then¶  load a¶else¶  load b¶fi",
                "day=$1¶export X=\"a b\"¶echo start¶load a | gzip > b",
                "psql <<'EOF'¶select 1;¶select 2;¶EOF¶",
                "python3 -c '¶import os¶print(1)'",
                "load a \\¶  --fast¶# the end"
            })
    void aScriptThatWouldNoticeGetsNoWarning(String script) {
        assertThat(advice(script.replace("¶", "\n"))).isEmpty();
        assertThat(advice(script.replace("¶", "\r\n"))).isEmpty();
    }

    private Optional<Problem> advice(String script) {
        return ShellAdvice.find(
                new TestProject(directory).file("tasks/job.sh", script).load().task("job"));
    }
}
