package io.github.indexfit.spark.internal.job;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import java.util.ArrayList;
import java.util.List;

/** Counts the rows at each level of each categorical column. Levels are numbered through all columns in order. */
record UsedLevels(List<Column> columns) implements SumPass {

    /** The columns, with only the levels that some row has. */
    static List<Column> of(Rows rows, List<Column> columns) {
        double[] counts = rows.run(new UsedLevels(columns));
        List<Column> narrowed = new ArrayList<>();
        int at = 0;
        for (Column column : columns) {
            List<String> used = new ArrayList<>();
            for (String level : column.levels()) {
                if (counts[at++] > 0) {
                    used.add(level);
                }
            }
            narrowed.add(column.withLevels(used));
        }
        return narrowed;
    }

    @Override
    public double[] start() {
        return new double
                [columns.stream().mapToInt(column -> column.levels().size()).sum()];
    }

    @Override
    public void add(double[] counts, Block block) {
        int feature = 0;
        int first = 0;
        for (Column column : columns) {
            int levels = column.levels().size();
            for (int i = 0; levels > 0 && i < block.rows(); i++) {
                int level = block.level(i, feature, levels);
                if (level >= 0) {
                    counts[first + level]++;
                }
            }
            feature += levels == 0 ? 1 : levels - 1;
            first += levels;
        }
    }
}
