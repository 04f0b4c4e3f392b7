package dev.daybreak.engine.spark;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import dev.daybreak.engine.contract.DialectContract;
import dev.daybreak.engine.contract.EngineUnderTest;
import dev.daybreak.engine.contract.FunctionContract;
import dev.daybreak.engine.contract.SemanticsContract;
import dev.daybreak.engine.contract.TableContract;
import java.util.Optional;
import org.junit.jupiter.api.Nested;

@Slow
@Costly
class SparkContractTest {
    static final EngineUnderTest SPARK = new EngineUnderTest("spark", Optional.of(LocalServer.REMOTE));

    @Nested
    class Functions extends FunctionContract {
        Functions() {
            super(SPARK);
        }

        @Override
        protected boolean mayRefuse(String error) {
            return error.contains("has no form on Spark");
        }
    }

    @Nested
    class Semantics extends SemanticsContract {
        Semantics() {
            super(SPARK);
        }
    }

    @Nested
    class Tables extends TableContract {
        Tables() {
            super(SPARK);
        }
    }

    @Nested
    class Dialect extends DialectContract {
        Dialect() {
            super(SPARK);
        }
    }
}
