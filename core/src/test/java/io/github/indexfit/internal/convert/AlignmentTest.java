package io.github.indexfit.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private static final Schema MODEL = schema(Column.number("size"), colour("blue", "green", "red"));

    @Test
    void aTableWithFewerLevelsIsRecoded() {
        // Green is this table's first level, so it has no indicator here, but has one in the model.
        Schema given = schema(colour("green", "red"), Column.number("size"));
        assertThat(aligned(given, 0, 7, 1, 8, Double.NaN, 9))
                .isEqualTo(new double[] {7, 1, 0, 8, 0, 1, 9, Double.NaN, Double.NaN});
    }

    @Test
    void anUnseenFirstLevelIsRefusedThoughTheFeatureNamesAgree() {
        Schema given = schema(Column.number("size"), colour("black", "green", "red"));
        assertThatThrownBy(() -> aligned(given, new double[9])).hasMessageContaining("\"black\"");
    }

    @Test
    void aDurationIsConvertedToTheModelsUnit() {
        Schema given = schema(Column.number("wait").withUnit(TimeUnit.SECONDS), Column.number("a"), Column.number("b"));
        Schema wanted =
                schema(Column.number("wait").withUnit(TimeUnit.MILLISECONDS), Column.number("a"), Column.number("b"));
        assertThat(aligned(given, wanted, 1, 7, 8, 2, 7, 8, 0.5, 7, 8))
                .containsExactly(1000, 7, 8, 2000, 7, 8, 500, 7, 8);
    }

    private static double[] aligned(Schema given, double... threeRows) {
        return aligned(given, MODEL, threeRows);
    }

    private static double[] aligned(Schema given, Schema wanted, double... threeRows) {
        int width = threeRows.length / 3;
        BlockStore store = BlockStore.inMemory(List.of(Block.of(0, 3, width, threeRows, new double[3])), width);
        return Alignment.of(new Table(given, store, List.of(), false), wanted, Workers.of(1))
                .run(new CopyFeatures());
    }

    private static Schema schema(Column... columns) {
        return new Schema(List.of(columns), Column.number("y"), null, null, null);
    }

    private static Column colour(String... levels) {
        return new Column("colour", Column.Kind.CATEGORY, List.of(levels));
    }

    private record CopyFeatures() implements SumPass {
        @Override
        public double[] start() {
            return new double[9];
        }

        @Override
        public void add(double[] copy, Block block) {
            System.arraycopy(block.x(), 0, copy, 0, copy.length);
        }
    }
}
