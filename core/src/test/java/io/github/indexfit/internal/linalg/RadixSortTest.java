package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RadixSortTest {
    @Test
    void agreesWithTheJdkOnAnyBits() {
        SplittableRandom random = new SplittableRandom(0);
        double[] special = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1, 1, -1};
        for (int length : new int[] {0, 1, 2, 9, 300, 5000}) {
            long[] longs = random.longs(length).toArray();
            double[] doubles = new double[length];
            Arrays.setAll(
                    doubles, i -> i % 3 == 0 ? special[i / 3 % special.length] : Double.longBitsToDouble(longs[i]));
            double[] expected = doubles.clone();
            Arrays.sort(expected);
            assertThat(RadixSort.sorted(longs))
                    .isEqualTo(Arrays.stream(longs).sorted().toArray());
            assertThat(Arrays.toString(RadixSort.sorted(doubles))).isEqualTo(Arrays.toString(expected));
        }
    }
}
