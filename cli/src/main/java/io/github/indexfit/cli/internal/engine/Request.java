package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.json.JsonTreeReader;
import io.github.indexfit.io.internal.memory.BinaryInput;
import io.github.indexfit.io.internal.memory.MemoryTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A line of JSON that names a command, and the table that follows it, if any. */
record Request(JsonObject json, @Nullable MemoryTable table) {
    /** Reads the line alone, so that the command can start on the first rows while {@link #receive} takes the rest. */
    static Request read(BinaryInput input) throws IOException {
        JsonObject json = JsonTreeReader.readForeign(input.line());
        JsonMembers members = new JsonMembers(json);
        return new Request(json, members.has("table") ? new MemoryTable(members.object("table")) : null);
    }

    void receive(BinaryInput input) throws IOException {
        if (table != null) {
            table.receive(input);
        }
    }

    JsonMembers members() {
        return new JsonMembers(json);
    }

    /** The command line that says the same. An option's value is a text as it would be typed, or a list of names. */
    List<String> arguments() {
        List<String> arguments = new ArrayList<>(members().strings("command"));
        if (json.get("options") instanceof JsonObject options) {
            options.members().forEach((key, value) -> {
                if (value instanceof String text) {
                    arguments.add("--" + key + "=" + text);
                } else if (!new JsonMembers(options).strings(key).isEmpty()) {
                    arguments.add(new JsonMembers(options)
                            .strings(key).stream()
                                    .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                                    .collect(Collectors.joining(",", "--" + key + "=", "")));
                }
            });
        }
        return arguments;
    }
}
