package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Random weights for planted models. */
final class Teachers {
    private static final double MOST_COSINE = 0.7;
    private static final int MOST_DRAWS = 2_000;

    private Teachers() {}

    /**
     * Unit vectors with r entries that are not 0, no two with an absolute cosine above 0.7. Entries are Gaussian, or
     * ±U[0.5, 1.5] before scaling if they must be {@code even}, so that none is too small to find.
     */
    static double[][] directions(int d, int count, int r, boolean even, SplittableRandom random) {
        if (r > d) {
            throw new InvalidInputException("A term cannot have " + r + " inputs when there are " + d
                    + " features. Give from 1 to " + d + " inputs, or at least " + r + " features.");
        }
        double[][] directions = new double[count][];
        int draws = 0;
        for (int j = 0; j < count; ) {
            double[] w = draw(d, r, even, random);
            if (Arrays.stream(directions, 0, j).allMatch(other -> Math.abs(Dense.dot(other, w)) <= MOST_COSINE)) {
                directions[j++] = w;
                draws = 0;
            } else if (++draws > MOST_DRAWS) {
                throw new InvalidInputException("There is no room for " + count + " distinct terms with " + r
                        + " inputs each among " + d + " features. Give at most " + j + " terms, or more features.");
            }
        }
        return directions;
    }

    private static double[] draw(int d, int r, boolean even, SplittableRandom random) {
        int[] order = Dense.range(d);
        double[] w = new double[d];
        for (int k = 0; k < r; k++) {
            int pick = random.nextInt(k, d);
            w[order[pick]] =
                    even ? random.nextDouble(0.5, 1.5) * (random.nextBoolean() ? 1 : -1) : random.nextGaussian();
            order[pick] = order[k];
        }
        return Dense.unit(w);
    }
}
