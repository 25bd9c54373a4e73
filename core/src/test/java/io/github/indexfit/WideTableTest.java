package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whole fits of tables that are too wide for a matrix of their features. */
class WideTableTest {
    private final Planted planted = new Planted(4);

    /** Rows of a shop and three numbers. The response is tanh(a + the shop's effect) + bend · |b|, with noise. */
    private Samples shops(int rows, double[] effects, double bend, double noise) {
        int levels = effects.length;
        List<String> names =
                IntStream.range(0, levels).mapToObj(level -> "s" + level).toList();
        Schema schema = new Schema(
                List.of(
                        new Column("shop", Column.Kind.CATEGORY, names),
                        Column.number("a"),
                        Column.number("b"),
                        Column.number("c")),
                Column.number("y"),
                null,
                null,
                null);
        try (TableBuilder builder = new TableBuilder(schema)) {
            for (int i = 0; i < rows; i++) {
                int shop = i % levels;
                double[] values = {Math.min(shop, 1), planted.normal(), planted.normal(), planted.normal()};
                double y = Math.tanh(values[1] + effects[shop]) + bend * Math.abs(values[2]) + noise * planted.normal();
                int[] features = {Math.max(0, shop - 1), levels - 1, levels, levels + 1};
                builder.add(new FeatureRow(levels + 2, features, values, 4), y, 1, 1, 0, 0, i + 1);
            }
            return Bridge.wrap(new Table(schema, builder.build(), List.of(), false));
        }
    }

    @Test
    void everyEstimatorLearnsHundredsOfLevels() {
        double[] effects = Dense.scaled(planted.rows(1, 300)[0], 0.7);
        assertThat(SingleIndex.defaults()
                        .fit(shops(4000, effects, 0, 0.1))
                        .score(shops(600, effects, 0, 0))
                        .r2())
                .isGreaterThan(0.98);
        Samples bent = shops(4000, effects, 1, 0.1);
        Samples fresh = shops(600, effects, 1, 0);
        assertThat(MultiIndex.defaults().fit(bent).score(fresh).r2()).isGreaterThan(0.98);
        assertThat(SparseNetwork.defaults().fit(bent).score(fresh).r2()).isGreaterThan(0.95);
    }

    @Test
    void thousandsOfLevelsGiveTheSameBitsOnAnyThreads() {
        double[] effects = Dense.scaled(planted.rows(1, 3000)[0], 0.7);
        Samples samples = shops(24_000, effects, 0, 0.1);
        IndexModel model = SingleIndex.defaults().withThreads(1).fit(samples);
        assertThat(model.score(shops(3000, effects, 0, 0)).r2()).isGreaterThan(0.97);
        assertThat(SingleIndex.defaults()
                        .withThreads(2)
                        .fit(samples)
                        .terms()
                        .get(0)
                        .weights())
                .isEqualTo(model.terms().get(0).weights());
    }

    @Test
    void anEvenLinkIsFoundAmongRareFeaturesWithoutWhitening() {
        // Each row has 12 of 2,600 features, and the index takes the first 260 of them.
        int width = 2600;
        double[] direction = new double[width];
        Arrays.setAll(direction, k -> k < width / 10 ? Math.signum(planted.normal()) : 0);
        Schema schema = Schema.numbered(width);
        try (TableBuilder builder = new TableBuilder(schema)) {
            for (int i = 0; i < 30_000; i++) {
                int[] features = IntStream.generate(() -> (int) (width * planted.uniform()))
                        .distinct()
                        .limit(12)
                        .sorted()
                        .toArray();
                double[] values = planted.rows(1, 12)[0];
                double z = IntStream.range(0, 12)
                        .mapToDouble(k -> direction[features[k]] * values[k])
                        .sum();
                builder.add(
                        new FeatureRow(width, features, values, 12),
                        Math.abs(z) + 0.1 * planted.normal(),
                        1,
                        1,
                        0,
                        0,
                        i + 1);
            }
            IndexModel model =
                    SingleIndex.defaults().fit(Bridge.wrap(new Table(schema, builder.build(), List.of(), false)));
            assertThat(Planted.overlap(model, direction)).isGreaterThan(0.95);
        }
    }
}
