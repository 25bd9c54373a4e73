package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.shell.Caller;
import io.github.indexfit.cli.internal.shell.Failures;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.memory.MemoryTable;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.output.TableWriter;
import io.github.indexfit.io.internal.table.DroppedRows;
import io.github.indexfit.io.internal.table.Tables;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the command of one request, and gathers what it prints. */
final class Reply implements Caller {
    /** Beside the exit statuses: the model's key is not known, so the request must come again with its text. */
    private static final int UNKNOWN_MODEL = 3;

    private static final String NOTE = "note: ";
    private static final String PROGRESS = "progress: ";

    private final Request request;
    private final EngineCache cache;
    private final ResultColumns columns = new ResultColumns();
    private @Nullable String key;

    Reply(Request request, EngineCache cache) {
        this.request = request;
        this.cache = cache;
        key = request.members().optionalString("modelKey");
    }

    JsonObject json() {
        if (key != null && cache.model(key) == null) {
            return new JsonObject().put("status", UNKNOWN_MODEL);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = run(new Terminal(out, err, this));
        List<String> notes = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        for (String line : err.toString(StandardCharsets.UTF_8).lines().toList()) {
            if (line.startsWith(NOTE)) {
                notes.add(line.substring(NOTE.length()));
            } else if (!line.startsWith(PROGRESS)) {
                errors.add(line.replaceFirst("^error: ", ""));
            }
        }
        // The summary of a fit repeats these among its warnings.
        notes.removeIf(note -> note.startsWith(DroppedRows.WARNING));
        return new JsonObject()
                .put("status", status)
                .put("error", String.join("\n", errors))
                .put("notes", notes)
                .put("modelKey", key)
                .put("output", out.toString(StandardCharsets.UTF_8))
                .put("columns", status == 0 ? columns.json() : List.of());
    }

    private int run(Terminal terminal) {
        try {
            Runnable command = () -> cache.command(request.arguments()).accept(terminal);
            MemoryTable table = request.table();
            if (table == null) {
                command.run();
            } else {
                Tables.lend(table, command);
            }
            return 0;
        } catch (RuntimeException | Error failure) {
            return Failures.report(failure, terminal);
        }
    }

    @Override
    public FittedModel model() {
        if (key == null) {
            JsonMembers members = request.members();
            key = cache.add(ModelJson.read(
                    members.string("model"), members.strings("command").get(1)));
        }
        return Objects.requireNonNull(cache.model(key));
    }

    @Override
    public TableWriter table() {
        return columns;
    }
}
