package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.Link;
import java.util.function.DoubleUnaryOperator;

/** A true link, computed apart from the library, with its standard deviation and mean under N(0, 1). */
enum PlantedLink {
    RELU("relu", z -> Math.max(z, 0)),
    SIGMOID("sigmoid", z -> 1 / (1 + Math.exp(-z))),
    ABS("abs", Math::abs),
    HE2("z^2-1", z -> z * z - 1),
    HE3("z^3-3*z", z -> z * (z * z - 3)),
    HE4("z^4-6*z^2+3", z -> z * z * (z * z - 6) + 3),
    HE4_PLUS_HE5(
            "(z^4-6*z^2+3)/sqrt(24)+(z^5-10*z^3+15*z)/sqrt(120)",
            z -> HE4.at(z) / Math.sqrt(24) + z * (z * z * (z * z - 10) + 15) / Math.sqrt(120)),
    BUMP("z^2*exp(-z^2)", z -> z * z * Math.exp(-z * z));

    private final String text;
    private final DoubleUnaryOperator function;
    private final double mean;
    private final double deviation;

    PlantedLink(String text, DoubleUnaryOperator function) {
        this.text = text;
        this.function = function;
        mean = normalMean(function);
        deviation = Math.sqrt(normalMean(z -> Math.pow(function.applyAsDouble(z) - mean, 2)));
    }

    Link given() {
        return Link.of(text);
    }

    double at(double z) {
        return function.applyAsDouble(z);
    }

    double standardized(double z) {
        return (at(z) - mean) / deviation;
    }

    double unstandardized(double value) {
        return mean + deviation * value;
    }

    /** By the trapezoid rule on [−12, 12]. */
    private static double normalMean(DoubleUnaryOperator function) {
        double step = 1e-3;
        double sum = 0;
        for (int i = -12_000; i <= 12_000; i++) {
            double z = i * step;
            sum += function.applyAsDouble(z) * Math.exp(-z * z / 2);
        }
        return sum * step / Math.sqrt(2 * Math.PI);
    }
}
