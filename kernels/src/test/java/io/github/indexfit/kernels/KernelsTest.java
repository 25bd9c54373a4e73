package io.github.indexfit.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.indexfit.kernels.Workload.Call;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelsTest {
    private static final Kernels SCALAR = KernelChoice.named("scalar");
    /** Throws, and so fails every test here, if the vector code does not load. */
    private static final Kernels VECTOR = KernelChoice.named("vector");

    @Test
    void everySmallShapeMatchesPlainLoops() {
        for (int d = 0; d <= 18; d++) {
            for (int count = 0; count <= 10; count++) {
                check(new Workload(count % 3, count, d, 1 + (d + count) % 10, d));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "128, 64, 64",
        "256, 8, 4",
        "257, 1, 17",
        "300, 31, 3",
        "11, 129, 9",
        "9, 263, 2",
        "131, 259, 4",
        "3, 130, 257"
    })
    void shapesAroundThePanelDepthMatchPlainLoops(int count, int d, int columns) {
        check(new Workload(5, count, d, columns, 1));
    }

    @Property(tries = 60, seed = "1")
    void anyShapeMatchesPlainLoops(
            @ForAll @IntRange(max = 4) int from,
            @ForAll @IntRange(max = 200) int count,
            @ForAll @IntRange(min = 1, max = 70) int d,
            @ForAll @IntRange(min = 1, max = 20) int columns,
            @ForAll long seed) {
        check(new Workload(from, count, d, columns, seed));
    }

    @Test
    void neitherSkippedRowsNorEarlierCallsLeakIntoAResult() {
        Workload spoiled = new Workload(20, 20, 13, 5, 2);
        spoiled.spoilSkippedRows();
        double[] nans = new double[200 * 16];
        Arrays.fill(nans, Double.NaN);
        for (Kernels kernels : List.of(SCALAR, VECTOR)) {
            for (Call call : Call.values()) {
                if (call != Call.FUSED) {
                    kernels.gram(nans, 0, 200, 15, nans, new double[15 * 15]);
                    assertThat(spoiled.actual(call, kernels)).as(call.name()).doesNotContain(Double.NaN);
                }
            }
        }
    }

    @Test
    void rowsCanBeScaledInPlace() {
        int d = 13;
        double[] x = new SplittableRandom(3).doubles(2 * d).toArray();
        double[] w = new SplittableRandom(4).doubles(d).toArray();
        double[] expected = IntStream.range(0, x.length)
                .mapToDouble(e -> w[e / d] * (x[e] - w[e % d]) * w[e % d])
                .toArray();
        VECTOR.scaleRows(x, 0, 2, d, w, w, w, x, d, 0);
        assertThat(x).containsExactly(expected);
    }

    @Test
    void threadsShareNoWorkspace() {
        Workload workload = new Workload(1, 150, 21, 6, 5);
        for (Call call : Call.values()) {
            double[] alone = workload.actual(call, SCALAR);
            IntStream.range(0, 200).parallel().forEach(i -> assertArrayEquals(alone, workload.actual(call, SCALAR)));
        }
    }

    @Test
    void anUnknownBackEndIsRefusedByName() {
        assertThatThrownBy(() -> KernelChoice.named("gpu"))
                .hasMessageContainingAll("indexfit.kernels", "gpu", "scalar");
    }

    private static void check(Workload workload) {
        for (Call call : Call.values()) {
            double[] scalar = workload.actual(call, SCALAR);
            // Sums of at most 300 terms of size about 1, in another order.
            assertArrayEquals(workload.expected(call), scalar, 1e-11, call + ", " + workload);
            assertArrayEquals(scalar, workload.actual(call, VECTOR), "bits of " + call + ", " + workload);
        }
    }
}
