package io.github.indexfit.io.internal.onnx;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Set;

/** An ONNX graph being written. Each method adds a value and returns its name. Field numbers are onnx.proto's. */
final class Graph {
    static final int FLOAT = 1;
    static final int INT64 = 7;
    static final int STRING = 8;
    static final int DOUBLE = 11;

    private static final int IR_VERSION = 8;
    private static final int OPSET = 17;
    private static final String ML_DOMAIN = "ai.onnx.ml";
    private static final int ML_OPSET = 2;
    private static final int INT_ATTRIBUTE = 2;
    private static final int INTS_ATTRIBUTE = 7;
    private static final int STRINGS_ATTRIBUTE = 8;

    /** GraphProto: node = 1, name = 2, initializer = 5, input = 11, output = 12. */
    private final Message graph = new Message().text(2, "indexfit");

    private final Set<String> taken;
    private final int outerType;
    private int values;
    private boolean usesMl;

    /**
     * Begins a graph.
     *
     * @param taken the names of its inputs, which no other value may have
     * @param outerType the type of the numbers that go in and come out
     */
    Graph(Set<String> taken, int outerType) {
        this.taken = taken;
        this.outerType = outerType;
    }

    /** Declares a vector with an entry for each row, or a matrix if a width is given, and returns it as doubles. */
    String input(String name, int... width) {
        graph.message(11, valueInfo(name, outerType, width));
        return outerType == DOUBLE ? name : applyWith("Cast", "to", DOUBLE, name);
    }

    /** Declares a vector of strings, and returns the code of each; {@code otherwise} for one that is no key. */
    String encodedInput(String name, Map<String, Integer> codes, int otherwise) {
        graph.message(11, valueInfo(name, STRING));
        // AttributeProto: ints = 8, strings = 9. NodeProto: domain = 7.
        Message keys = new Message().text(1, "keys_strings").whole(20, STRINGS_ATTRIBUTE);
        Message numbers = new Message().text(1, "values_int64s").whole(20, INTS_ATTRIBUTE);
        codes.forEach((key, code) -> {
            keys.text(9, key);
            numbers.whole(8, code);
        });
        String encoded = newName();
        usesMl = true;
        graph.message(
                1,
                node("LabelEncoder", encoded, name)
                        .message(5, keys)
                        .message(5, numbers)
                        .message(5, attribute("default_int64", otherwise))
                        .text(7, ML_DOMAIN));
        return encoded;
    }

    /** Declares a value, with one entry for each row, or that many, as the graph's output, and returns its name: this one if it is free. */
    String output(String wanted, String value, int... width) {
        String name = free(wanted);
        String outer = outerType == DOUBLE ? value : applyWith("Cast", "to", outerType, value);
        graph.message(1, node("Identity", name, outer)).message(12, valueInfo(name, outerType, width));
        return name;
    }

    /** A vector with this value for each row of a matrix. */
    String forEachRow(String matrix, double value) {
        return apply("Expand", scalar(value), applyWith("Shape", "end", 1, matrix));
    }

    /** A vector as a matrix of one column. */
    String asColumn(String vector) {
        return apply("Unsqueeze", vector, wholes(1));
    }

    String scalar(double value) {
        return doubles(new double[] {value});
    }

    String vector(double[] entries) {
        return doubles(entries, entries.length);
    }

    /** Row-major entries of a tensor with these dimensions. */
    String doubles(double[] entries, int... dimensions) {
        byte[] raw = new byte[8 * entries.length];
        littleEndian(raw).asDoubleBuffer().put(entries);
        return tensor(DOUBLE, raw, dimensions);
    }

    String wholes(int... entries) {
        byte[] raw = new byte[8 * entries.length];
        ByteBuffer buffer = littleEndian(raw);
        for (int entry : entries) {
            buffer.putLong(entry);
        }
        return tensor(INT64, raw, entries.length);
    }

    String apply(String operator, String... inputs) {
        String name = newName();
        graph.message(1, node(operator, name, inputs));
        return name;
    }

    /** An operator with one whole-number attribute. */
    String applyWith(String operator, String attribute, int value, String... inputs) {
        String name = newName();
        graph.message(1, node(operator, name, inputs).message(5, attribute(attribute, value)));
        return name;
    }

    /** factor · value + level. */
    String affine(String value, double factor, double level) {
        return apply("Add", apply("Mul", value, scalar(factor)), scalar(level));
    }

    /** ModelProto: ir_version = 1, producer_name = 2, graph = 7, opset_import = 8, metadata_props = 14. */
    byte[] toModel(Map<String, String> metadata) {
        Message model = new Message()
                .whole(1, IR_VERSION)
                .text(2, "indexfit")
                .message(7, graph)
                .message(8, new Message().text(1, "").whole(2, OPSET));
        if (usesMl) {
            model.message(8, new Message().text(1, ML_DOMAIN).whole(2, ML_OPSET));
        }
        metadata.forEach(
                (key, value) -> model.message(14, new Message().text(1, key).text(2, value)));
        return model.toBytes();
    }

    private static ByteBuffer littleEndian(byte[] raw) {
        return ByteBuffer.wrap(raw).order(ByteOrder.LITTLE_ENDIAN);
    }

    private String newName() {
        return free("v" + values++);
    }

    private String free(String name) {
        return taken.contains(name) ? free(name + "_") : name;
    }

    /** AttributeProto: name = 1, i = 3, type = 20. */
    private static Message attribute(String name, int value) {
        return new Message().text(1, name).whole(3, value).whole(20, INT_ATTRIBUTE);
    }

    /** TensorProto: dims = 1, data_type = 2, name = 8, raw_data = 9. */
    private String tensor(int type, byte[] raw, int... dimensions) {
        String name = newName();
        Message tensor = new Message();
        for (int dimension : dimensions) {
            tensor.whole(1, dimension);
        }
        graph.message(5, tensor.whole(2, type).text(8, name).bytes(9, raw));
        return name;
    }

    /** NodeProto: input = 1, output = 2, op_type = 4, attribute = 5. */
    private static Message node(String operator, String output, String... inputs) {
        Message node = new Message();
        for (String input : inputs) {
            node.text(1, input);
        }
        return node.text(2, output).text(4, operator);
    }

    /** ValueInfoProto {name = 1, type = 2 {tensor = 1 {elem_type = 1, shape = 2 {dim = 1 {value = 1, param = 2}}}}}. */
    private static Message valueInfo(String name, int type, int... width) {
        Message shape = new Message().message(1, new Message().text(2, "rows"));
        for (int dimension : width) {
            shape.message(1, new Message().whole(1, dimension));
        }
        Message tensor = new Message().whole(1, type).message(2, shape);
        return new Message().text(1, name).message(2, new Message().message(1, tensor));
    }
}
