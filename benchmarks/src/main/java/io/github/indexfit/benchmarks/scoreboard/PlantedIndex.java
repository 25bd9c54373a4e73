package io.github.indexfit.benchmarks.scoreboard;

/** A single-index problem on Gaussian rows. Noise is sized against the link's standard deviation. */
record PlantedIndex(PlantedLink link, int width, int rows, Noise noise, double level) {
    enum Noise {
        GAUSSIAN,
        /** Student's t with 2.5 degrees of freedom. */
        STUDENT,
        /** A share of the responses is replaced by values near 20. */
        OUTLIERS,
        /** The same link along a second direction. */
        DECOY,
        /** The sign flips where a second direction exceeds the level. */
        FLIPPED_SLAB,
        /** The signal is erased where the index exceeds the level in magnitude. */
        ERASED_TAILS,
        /** A quartic that turns the partial trace of the fourth moment toward a second direction. */
        TRACE
    }

    /** Responses for the direction {@code axes[0]}; the noise may use {@code axes[1]}. */
    double[] responses(double[][] x, double[][] axes, Draws draws) {
        return Vectors.map(x, row -> link.unstandardized(standardized(row, axes, draws)));
    }

    private double standardized(double[] row, double[][] axes, Draws draws) {
        double z = Vectors.dot(row, axes[0]);
        double other = Vectors.dot(row, axes[1]);
        double signal = link.standardized(z);
        return switch (noise) {
            case GAUSSIAN -> signal + level * draws.normal();
            case STUDENT -> signal + level * draws.student(2.5) / Math.sqrt(5);
            case OUTLIERS -> (draws.chance(level) ? 20 + 5 * draws.normal() : signal) + 0.1 * draws.normal();
            case DECOY -> signal + level * link.standardized(other);
            case FLIPPED_SLAB -> other > level ? -signal : signal;
            case ERASED_TAILS -> Math.abs(z) > level ? 0 : signal;
            case TRACE -> {
                double quartic = (Vectors.dot(row, row) - width - 4) * (other * other - 1) - 2;
                yield signal + level * quartic / (2 * Math.sqrt(width + 5));
            }
        };
    }
}
