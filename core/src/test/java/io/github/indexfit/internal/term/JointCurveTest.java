package io.github.indexfit.internal.term;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected values come from the formulas in docs/model-file.md, and from central differences. */
class JointCurveTest {
    private static final double[] POINT = {0.3, -1.2};

    private static final RadialBasis RADIAL = new RadialBasis(new double[] {0, 1, 2, -1}, new double[] {2, -3}, 0.5);
    private static final HiddenLayers LAYERS = new HiddenLayers(
            new double[] {0.1, 0.2}, new double[] {1, -2}, new double[] {3, 4}, new double[] {-1}, new double[] {5});

    private static final GaussianProcess PROCESS = new GaussianProcess(
            new double[] {0, 1},
            new double[] {2},
            3,
            new GaussianProcess.Settings(new ProcessKernel(0.5), -1, 0.25, 7));

    static List<Curve> curves() {
        return List.of(RADIAL, LAYERS, PROCESS);
    }

    @Test
    void aProcessOfOneCentreHasTheTextbookMeanAndDeviation() {
        double square = 0.09 + 2.2 * 2.2;
        double s = Math.sqrt(5 * square);
        double k = Math.exp(-square / 2) + 0.5 * (1 + s + s * s / 3) * Math.exp(-s);
        assertThat(PROCESS.values(POINT)[0]).isCloseTo(3 * Math.exp(2 * k - 1), within(1e-12));
        assertThat(PROCESS.doubt(true).orElseThrow().apply(POINT)[0])
                .isCloseTo(7 * Math.exp(2 * k - 1) * Math.sqrt(1.75 - k * k / 1.75), within(1e-12));
    }

    private static double smooth(double t) {
        return (t + Math.sqrt(t * t + 0.25)) / 2;
    }

    @Test
    void aRadialBasisSumsItsKernels() {
        double expected = 2 / (1 + Math.sqrt(0.09 + 2.2 * 2.2 + 0.25)) - 3 / (1 + Math.sqrt(1.7 * 1.7 + 0.04 + 0.25));
        assertThat(RADIAL.values(POINT)[0]).isCloseTo(expected, within(1e-12));
    }

    @Test
    void bothLayersReachTheOutput() {
        double a = smooth(0.4);
        double b = smooth(-1);
        assertThat(LAYERS.values(POINT)[0]).isCloseTo(a - 2 * b + 5 * smooth(3 * a + 4 * b - 1), within(1e-12));
    }

    @ParameterizedTest
    @MethodSource("curves")
    void eachIndexHasItsOwnScaleShiftAndSlope(Curve plain) {
        Curve curve = plain.rescaled(3, new double[] {2, 0.5}, new double[] {1, -1});
        double[] z = {(POINT[0] - 1) / 2, (POINT[1] + 1) / 0.5};
        double[] value = new double[1];
        double[] slope = new double[2];
        curve.evaluate(z, 1, value, slope);
        assertThat(value[0]).isCloseTo(3 * plain.values(POINT)[0], within(1e-12));
        for (int m = 0; m < 2; m++) {
            double[] above = z.clone();
            double[] below = z.clone();
            above[m] += 1e-6;
            below[m] -= 1e-6;
            assertThat(slope[m]).isCloseTo((curve.values(above)[0] - curve.values(below)[0]) / 2e-6, within(1e-7));
        }
    }
}
