package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class GradientsTest {
    private static final GaussianTable TABLE =
            GaussianTable.of(1, 300, 3, 0.1, u -> Math.tanh(u[0]) * u[1] + u[2]).recoding(2, Math::exp);

    @Test
    void theyAreTheSlopesOfThePredictionThroughTransformsAndMixes() {
        for (IndexModel model : List.of(
                SingleIndex.defaults().withTransforms(true).fit(TABLE.samples()),
                AutoIndex.defaults().fit(TABLE.samples()))) {
            double[][] rows = Arrays.copyOf(TABLE.fresh(), 30);
            rows[0] = new double[] {0, 0, 1e6};
            assertSlopes(model.gradients(rows), rows, model::predict);
        }
    }

    @Test
    void theyPassThroughTheInverseLinkWithTheOffset() {
        double[] counts = Arrays.stream(TABLE.x())
                .mapToDouble(row -> Math.floor(Math.exp(1 + Math.tanh(row[0]))))
                .toArray();
        double[] offsets = new Random(1).doubles(counts.length).toArray();
        IndexModel model = SingleIndex.defaults()
                .withFamily(Family.POISSON)
                .fit(Samples.of(TABLE.x(), counts).withOffsets(offsets));
        assertSlopes(model.gradients(TABLE.x(), offsets), TABLE.x(), rows -> model.predict(rows, offsets));
        assertThat(model.gradients(new double[][] {{Double.NaN, 0, 1}}, new double[1])[0][1])
                .isNaN();
    }

    private static void assertSlopes(double[][] gradients, double[][] rows, Function<double[][], double[]> predict) {
        for (int k = 0; k < rows[0].length; k++) {
            double[] above = predict.apply(moved(rows, k, 1e-5));
            double[] below = predict.apply(moved(rows, k, -1e-5));
            for (int i = 0; i < rows.length; i++) {
                assertThat(gradients[i][k]).isCloseTo((above[i] - below[i]) / 2e-5, within(1e-3));
            }
        }
    }

    private static double[][] moved(double[][] rows, int feature, double step) {
        double[][] moved = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
        Arrays.stream(moved).forEach(row -> row[feature] += step);
        return moved;
    }
}
