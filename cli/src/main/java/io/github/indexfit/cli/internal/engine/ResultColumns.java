package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.output.TableWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.DoubleStream;

/** Gathers a table of results by column. Texts stay as they are, and numbers keep their bits. */
final class ResultColumns implements TableWriter {
    private final List<Result> columns = new ArrayList<>();
    private boolean inHeader = true;
    private int next;

    private record Result(String name, List<String> texts, DoubleStream.Builder numbers) {}

    @Override
    public TableWriter text(String text) {
        if (inHeader) {
            columns.add(new Result(text, new ArrayList<>(), DoubleStream.builder()));
        } else {
            columns.get(next++).texts().add(text);
        }
        return this;
    }

    @Override
    public TableWriter number(double value) {
        columns.get(next++).numbers().add(Double.isFinite(value) ? value : Double.NaN);
        return this;
    }

    @Override
    public void endRow() {
        inHeader = false;
        next = 0;
    }

    @Override
    public void flush() {}

    /** Each column's name, with its texts or its little-endian doubles in Base64. Call it once. */
    List<JsonObject> json() {
        List<JsonObject> json = new ArrayList<>();
        for (Result column : columns) {
            JsonObject named = new JsonObject().put("name", column.name());
            json.add(
                    column.texts().isEmpty()
                            ? named.put(
                                    "numbers", encoded(column.numbers().build().toArray()))
                            : named.put("texts", column.texts()));
        }
        return json;
    }

    private static String encoded(double[] numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(numbers);
        return Base64.getEncoder().encodeToString(bytes.array());
    }
}
