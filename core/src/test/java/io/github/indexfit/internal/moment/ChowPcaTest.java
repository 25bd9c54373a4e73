package io.github.indexfit.internal.moment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.hermite.Hermite;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChowPcaTest {

    /** Entry by entry: with index counts a₁ … a_d, Hₖ(x) holds √(a₁! ⋯ a_d! / k!) Π h_aⱼ(xⱼ). */
    private static double[] explicitTensor(GaussianRows data, int d, int degree, double labelMean) {
        double[] tensor = new double[Tensors.size(d, degree)];
        for (int entry = 0; entry < tensor.length; entry++) {
            int[] counts = new int[d];
            double ratio = 1;
            int rest = entry;
            for (int k = 1; k <= degree; k++) {
                counts[rest % d]++;
                ratio *= (double) counts[rest % d] / k;
                rest /= d;
            }
            for (int i = 0; i < data.y().length; i++) {
                double product = (data.y()[i] - labelMean) * Math.sqrt(ratio);
                for (int j = 0; j < d; j++) {
                    product *= Hermite.value(counts[j], data.x()[i][j]);
                }
                tensor[entry] += product / data.y().length;
            }
        }
        return tensor;
    }

    private static void checkAgainstExplicit(int d, int n, int degree, int order, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        GaussianRows data = GaussianRows.draw(n, d, random, x -> x[0] + random.nextGaussian());
        double[] tensor = explicitTensor(data, d, degree, 0.3);
        double[] v = Tensors.symmetrise(Dense.gaussian(Tensors.size(d, order), random), d, order);
        double[] expected = new double[tensor.length / v.length];
        for (int entry = 0; entry < tensor.length; entry++) {
            expected[entry / v.length] += tensor[entry] * v[entry % v.length];
        }
        assertArrayEquals(expected, ChowTensor.of(data.rows(), degree, 0.3).contract(v, order), 1e-10);
    }

    @Property(tries = 12, seed = "2")
    void productsMatchTheExplicitTensor(
            @ForAll @IntRange(min = 1, max = 4) int d, @ForAll @IntRange(min = 1, max = 60) int n, @ForAll long seed) {
        for (int degree = 1; degree <= 6; degree++) {
            for (int order = Math.max(0, degree - 3); order <= Math.min(3, degree); order++) {
                checkAgainstExplicit(d, n, degree, order, seed);
            }
        }
    }

    @Test
    void productsMatchAcrossChunksAndWithoutTheSecondMoment() {
        checkAgainstExplicit(25, 800, 2, 2, 1);
        checkAgainstExplicit(401, 2, 2, 1, 1);
    }

    @ParameterizedTest
    @CsvSource({"1,12,2000", "2,12,3000", "3,8,8000", "4,6,20000", "5,4,60000", "6,3,100000"})
    void findsAPlantedDirectionWithANegativeCoefficient(int degree, int d, int n) {
        SplittableRandom random = new SplittableRandom(degree);
        double[] w = Dense.unit(Dense.gaussian(d, random));
        GaussianRows data = GaussianRows.draw(n, d, random, x -> 5 - Hermite.value(degree, Dense.dot(w, x)));
        double[] found = ChowPca.direction(data.rows(), degree, 5, 0);
        assertThat(Math.abs(Dense.dot(w, found))).isGreaterThan(0.9);
        assertArrayEquals(found, ChowPca.direction(data.rows(3), degree, 5, 0));
        if (degree == 3 || degree == 4) {
            double[] traced = PartialTrace.directions(data.rows(), degree, 5).get(degree - 3);
            assertThat(Math.abs(Dense.dot(w, traced))).isGreaterThan(0.9);
        }
    }

    @Test
    void aRowOfWeightZeroIsIgnored() {
        GaussianRows data = GaussianRows.draw(40, 3, new SplittableRandom(1), x -> x[0] * x[1]);
        double[] weights = new double[40];
        Arrays.fill(weights, 0, 30, 2.5);
        Rows weighted = new MappedRows(data.rows(), 40, 3, block -> block.withWeights(weights));
        Rows fewer = new GaussianRows(Arrays.copyOf(data.x(), 30), Arrays.copyOf(data.y(), 30)).rows();
        assertArrayEquals(ChowPca.direction(fewer, 4, 0, 0), ChowPca.direction(weighted, 4, 0, 0), 1e-9);
    }

    @Test
    void constantLabelsStillGiveAUnitVector() {
        Rows rows = GaussianRows.draw(9, 3, new SplittableRandom(1), x -> 2).rows();
        for (int degree = 1; degree <= 6; degree++) {
            double[] w = ChowPca.direction(rows, degree, 2, 0);
            assertEquals(1, Dense.dot(w, w), 1e-12);
        }
    }

    @Test
    void refusesWithTheFigureBeforeAllocating() {
        Rows wide =
                GaussianRows.draw(2, 5000, new SplittableRandom(1), x -> x[0]).rows();
        assertThat(ChowPca.fits(5000, 6)).isFalse();
        assertThatThrownBy(() -> ChowPca.direction(wide, 6, 0, 0))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageMatching(".*degree 6 on 5000 features needs a heap of about [0-9,]+ MB.*");
    }
}
