package dev.daybreak.app.web.query;

import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.security.Guard;
import dev.daybreak.scheduler.reader.Question;
import dev.daybreak.scheduler.reader.TypedQuery;
import dev.daybreak.scheduler.reader.Unanswered;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletionException;

/** Tells a client why its query has no answer: a program in JSON, and a browser that asked for a download on a page. */
final class Failures {
    private Failures() {}

    /** What is no fault of the query is thrown on, to be answered as for any other route. */
    static void report(Context ctx, Question question, Throwable wrapped) {
        Throwable failure = wrapped instanceof CompletionException ? wrapped.getCause() : wrapped;
        if (failure instanceof DaybreakException wrong) {
            reportProblem(ctx, question, wrong.problem());
        } else if (failure instanceof Unanswered none) {
            HttpStatus status = switch (none.reason()) {
                case BUSY -> HttpStatus.TOO_MANY_REQUESTS;
                case CANCELLED -> HttpStatus.CONFLICT;
            };
            send(ctx, status, Fault.of(none.reason().name(), String.valueOf(none.getMessage())));
        } else if (!(failure instanceof IOException)) {
            // After an IOException the connection is closed, and there is nobody to tell.
            throw new CompletionException(failure);
        }
    }

    private static void reportProblem(Context ctx, Question question, Problem problem) {
        if (question instanceof TypedQuery) {
            send(ctx, HttpStatus.BAD_REQUEST, Fault.of(problem, question.text()));
        } else {
            boolean absent = problem.code() == ErrorCode.UNKNOWN_TABLE || problem.code() == ErrorCode.UNKNOWN_PARTITION;
            send(
                    ctx,
                    absent ? HttpStatus.NOT_FOUND : HttpStatus.BAD_REQUEST,
                    Fault.of(problem.code().name(), problem.message()));
        }
    }

    private static void send(Context ctx, HttpStatus status, Fault fault) {
        if (!Guard.isForPrograms(ctx)) {
            throw new HttpResponseException(status.getCode(), fault.sentence());
        }
        JsonReply.send(ctx.status(status), Map.of("error", fault));
    }
}
