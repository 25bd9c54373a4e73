package io.github.indexfit.internal.feature;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which column of a table each feature comes from. A column's features are consecutive. */
public final class FeatureColumns implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Column> columns;

    /** Each column's first feature, and then the number of features. */
    private final int[] firsts;

    private final int[] sources;

    public FeatureColumns(Schema schema) {
        columns = schema.columns();
        firsts = new int[columns.size() + 1];
        for (int c = 0; c < columns.size(); c++) {
            firsts[c + 1] = firsts[c] + columns.get(c).featureNames().size();
        }
        sources = new int[width()];
        for (int c = 0; c < columns.size(); c++) {
            Arrays.fill(sources, firsts[c], firsts[c + 1], c);
        }
    }

    /** The number of features. */
    public int width() {
        return firsts[columns.size()];
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** The position, in the schema, of a feature's column. */
    public int columnOf(int feature) {
        return sources[feature];
    }

    public Column.Kind kindOf(int feature) {
        return columns.get(sources[feature]).kind();
    }

    public int firstFeature(int column) {
        return firsts[column];
    }

    /** A column's features, increasing; none for a category with one level. */
    public int[] featuresOf(int column) {
        return IntStream.range(firsts[column], firsts[column + 1]).toArray();
    }
}
