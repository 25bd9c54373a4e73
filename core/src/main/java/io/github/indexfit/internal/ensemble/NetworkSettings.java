package io.github.indexfit.internal.ensemble;

/** The wide networks that are tried. Smooth, clean data wants the first, and noisy data or sharp thresholds the second. */
public enum NetworkSettings {
    FREE("wide network", 0.03, 0.03),
    SHRUNKEN("shrunken wide network", 0.015, 0.3);

    private final String title;
    private final double rate;
    private final double decay;

    NetworkSettings(String title, double rate, double decay) {
        this.title = title;
        this.rate = rate;
        this.decay = decay;
    }

    String title() {
        return title;
    }

    /** The largest step size. */
    double rate() {
        return rate;
    }

    /** The decay of the layers' weights, for a step of size 1. */
    double decay() {
        return decay;
    }
}
