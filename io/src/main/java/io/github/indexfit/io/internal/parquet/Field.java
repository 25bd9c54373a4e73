package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellGrid;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A column of a Parquet file, which gives one column of the table, or one for each entry of a list or a vector. */
final class Field {
    private static final List<String> VECTOR = List.of("type", "size", "indices", "values");

    enum Shape {
        SCALAR,
        LIST,
        /** Spark's VectorUDT: four leaves, with indices only in a sparse row. */
        VECTOR,
        /** A map, a list of lists or a list of records. */
        NESTED
    }

    final String name;
    final Shape shape;

    /** The columns that it fills, and the first of them. */
    int width = 1;

    int column;

    ColumnType type = ColumnType.UNDECLARED;

    /** The unit in which durations are handed over: the first part's. */
    @Nullable
    TimeUnit unit;

    private final MessageType schema;
    private final List<ColumnDescriptor> leaves;
    private final int leaf;

    private Field(String name, Shape shape, MessageType schema, List<ColumnDescriptor> leaves, int leaf) {
        this.name = CellWords.clean(name);
        this.shape = shape;
        this.schema = schema;
        this.leaves = leaves;
        this.leaf = leaf;
    }

    /** The fields in order. A record's members are named record.member. */
    static List<Field> of(MessageType schema, WriterSchema writer) {
        List<Field> fields = new ArrayList<>();
        collect(schema, "", schema, schema.getColumns(), 0, fields);
        for (Field field : fields) {
            PrimitiveType stored = field.leaves.get(field.leaf).getPrimitiveType();
            field.type = writer.type(field.name, Leaf.type(stored, writer.isTimedelta(field.name)));
            field.unit = field.type.unit();
        }
        return fields;
    }

    private static void collect(
            GroupType group,
            String prefix,
            MessageType schema,
            List<ColumnDescriptor> leaves,
            int from,
            List<Field> fields) {
        int leaf = from;
        for (Type type : group.getFields()) {
            String name = prefix + type.getName();
            int count = leafCount(type);
            boolean repeated = type.isRepetition(Type.Repetition.REPEATED);
            if (!type.isPrimitive() && !repeated && type.getLogicalTypeAnnotation() == null) {
                List<String> members = type.asGroupType().getFields().stream()
                        .map(Type::getName)
                        .toList();
                if (members.equals(VECTOR) && count == VECTOR.size()) {
                    fields.add(new Field(name, Shape.VECTOR, schema, leaves, leaf));
                } else {
                    collect(type.asGroupType(), name + ".", schema, leaves, leaf, fields);
                }
            } else if (type.isPrimitive() && !repeated) {
                fields.add(new Field(name, Shape.SCALAR, schema, leaves, leaf));
            } else {
                boolean list =
                        (type.isPrimitive() || LogicalTypeAnnotation.listType().equals(type.getLogicalTypeAnnotation()))
                                && count == 1
                                && leaves.get(leaf).getMaxRepetitionLevel() == 1;
                fields.add(new Field(name, list ? Shape.LIST : Shape.NESTED, schema, leaves, leaf));
            }
            leaf += count;
        }
    }

    private static int leafCount(Type type) {
        return type.isPrimitive()
                ? 1
                : type.asGroupType().getFields().stream()
                        .mapToInt(Field::leafCount)
                        .sum();
    }

    boolean expands() {
        return shape == Shape.LIST || shape == Shape.VECTOR;
    }

    List<String> columnNames() {
        if (!expands()) {
            return List.of(WriterSchema.shownName(name));
        }
        List<String> names = new ArrayList<>();
        for (int k = 0; k < width; k++) {
            names.add(name + "[" + k + "]");
        }
        return names;
    }

    /** What makes two files' fields the same. */
    String signature() {
        return name + " " + shape;
    }

    Reader open(Part part, BlockMetaData group) throws IOException {
        if (shape == Shape.NESTED) {
            throw new InvalidInputException(part.name + ": the column " + CellWords.quote(name)
                    + " holds maps or nested lists. Flatten it, or leave it out with --ignore.");
        }
        Leaf[] opened = new Leaf[shape == Shape.VECTOR ? VECTOR.size() : 1];
        for (int k = 0; k < opened.length; k++) {
            ColumnDescriptor descriptor = leaves.get(leaf + k);
            opened[k] =
                    new Leaf(part, group, leaf + k, descriptor, elementLevel(descriptor.getPath()), type.unit(), unit);
        }
        return new Reader(part, opened);
    }

    private int elementLevel(String[] path) {
        for (int depth = 1; depth <= path.length; depth++) {
            String[] prefix = Arrays.copyOf(path, depth);
            if (schema.getType(prefix).isRepetition(Type.Repetition.REPEATED)) {
                return schema.getMaxDefinitionLevel(prefix);
            }
        }
        return 0;
    }

    /** The field's rows in one row group. */
    final class Reader {
        private final Part part;
        private final Leaf[] opened;

        private Reader(Part part, Leaf[] opened) {
            this.part = part;
            this.opened = opened;
        }

        /** Fills a row's cells, and returns the length of its list or vector: 0 for a null or an empty one. */
        int read(CellGrid grid, int row, int first) {
            if (shape == Shape.SCALAR) {
                opened[0].read(grid, row, first);
                return 1;
            }
            return shape == Shape.LIST ? opened[0].readList(grid, row, first, width) : readVector(grid, row, first);
        }

        private int readVector(CellGrid grid, int row, int first) {
            CellGrid scratch = new CellGrid(1, 2 + 2 * width);
            opened[0].read(scratch, 0, 0);
            opened[1].read(scratch, 0, 1);
            int indices = opened[2].readList(scratch, 0, 2, width);
            int values = opened[3].readList(scratch, 0, 2 + width, width);
            double[] parts = scratch.numbers();
            boolean sparse = parts[0] == 0;
            int length = sparse ? (int) parts[1] : values;
            if (length != width) {
                return length;
            }
            for (int k = 0; k < width; k++) {
                grid.setNumber(row, first + k, sparse ? 0 : parts[2 + width + k]);
            }
            for (int k = 0; sparse && k < values; k++) {
                if (indices != values || values > width || !(parts[2 + k] >= 0 && parts[2 + k] < width)) {
                    throw part.damaged();
                }
                grid.setNumber(row, first + (int) parts[2 + k], parts[2 + width + k]);
            }
            return length;
        }
    }
}
