package io.github.indexfit.internal.feature;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeaturesTest {
    private final Features x = Features.dense(new double[] {9, 9, 9, 1, 2, 3, 4, 5, 6}, 3);

    @Test
    void theProductsMatchThoseWorkedByHand() {
        double[] z = new double[2];
        x.project(new int[] {0, 2}, new double[] {1, -2}, 1, 2, z);
        assertThat(z).containsExactly(-5, -8);

        double[][] factors = {{1, 2}, {0, -1}};
        double[] sums = new double[13];
        x.addGradient(1, 2, factors, sums, 1);
        x.addSquares(1, 2, factors, sums, 7);
        assertThat(sums).containsExactly(0, 9, 12, 15, -4, -5, -6, 33, 54, 81, -16, -25, -36);

        double[] jacobian = new double[8];
        x.jacobian(new int[] {0, 2}, 1, 2, factors[0], jacobian, 4, 1);
        assertThat(jacobian).containsExactly(0, 1, 3, 0, 0, 8, 12, 0);
        x.jacobian(new int[] {0, 1, 2}, 1, 2, factors[0], jacobian, 4, 1);
        assertThat(jacobian).containsExactly(0, 1, 2, 3, 0, 8, 10, 12);
    }

    @Test
    void aTileGivesTheBitsOfThePlainProjectionOnEveryChunk() {
        Features wide = Features.dense(new SplittableRandom(1).doubles(150 * 9).toArray(), 9);
        Projector tile = wide.projector(150, 1000);
        assertThat(tile).isNotSameAs(wide);
        int[] support = {0, 2, 3, 5, 8};
        double[] weights = {0.3, -1.7, 0.9, 2.2, -0.1};
        for (int from = 0; from < 150; from += tile.chunkRows()) {
            int count = Math.min(tile.chunkRows(), 150 - from);
            double[] expected = new double[count];
            double[] z = new double[count];
            wide.project(support, weights, from, count, expected);
            tile.project(support, weights, from, count, z);
            assertThat(z).containsExactly(expected);
        }
    }

    @Test
    void featuresKnowTheirColumns() {
        List<Column> given = List.of(
                Column.number("age"),
                new Column("only", Column.Kind.CATEGORY, List.of("a")),
                new Column("town", Column.Kind.CATEGORY, List.of("a", "b", "c")),
                Column.number("pay"));
        FeatureColumns columns = new FeatureColumns(new Schema(given, Column.number("y"), null, null, null));
        assertThat(IntStream.range(0, columns.width()).map(columns::columnOf)).containsExactly(0, 2, 2, 3);
        assertThat(columns.featuresOf(1)).isEmpty();
        assertThat(columns.featuresOf(2)).containsExactly(1, 2);
        assertThat(columns.kindOf(2)).isEqualTo(Column.Kind.CATEGORY);
        assertThat(columns.kindOf(3)).isEqualTo(Column.Kind.NUMBER);
    }
}
