package dev.daybreak.scheduler.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.decision.ResumeRule.Action;
import dev.daybreak.scheduler.decision.ResumeRule.Reached;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResumeRuleTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        what it finished                      | FINISHED | succeeded newer                | KEEP
        a success that --resume kept          | FINISHED | succeeded                      | KEEP
        finished, then its input changed      | FINISHED | succeeded newer stale          | REFRESH
        finished, then edited                 | FINISHED | succeeded newer outdated       | KEEP
        the same with --outdated              | FINISHED | succeeded outdated --outdated  | RUN
        finished, then a rerun failed         | FINISHED | newer                          | RUN
        finished, and past its retention      | FINISHED | gone                           | LEAVE_OUT
        never run                             | OWED     | gone                           | RUN
        a success from before                 | OWED     | succeeded                      | RUN
        a mark from before                    | OWED     | succeeded marked               | RUN
        run since, as it would have           | OWED     | succeeded newer                | KEEP
        run since with other values           | OWED     | succeeded newer outdated       | RUN
        run since, perhaps keeping a snapshot | OWED     | succeeded newer --reload       | RUN
        marked since                          | OWED     | succeeded newer marked --reload| KEEP
        still blocked                         | BLOCKED  | newer                          | RUN
        approved                              | BLOCKED  | succeeded newer --reload       | KEEP
        published, with an UNLOAD left        | OWED     | newer exports                  | DELIVER
        an UNLOAD left from before            | OWED     | exports                        | RUN
        """)
    void decides(String name, Reached reached, String facts, Action expected) {
        List<String> is = List.of(facts.split(" "));
        var result = new ResumeRule.Result(
                is.contains("succeeded"),
                is.contains("newer"),
                is.contains("marked"),
                is.contains("outdated"),
                is.contains("stale"),
                is.contains("exports"));
        var rule = new ResumeRule(is.contains("--reload"), is.contains("--outdated"));

        assertThat(rule.decide(reached, is.contains("gone") ? Optional.empty() : Optional.of(result)))
                .isEqualTo(expected);
    }
}
