package io.github.indexfit.internal.data;

import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;

/** Arrays as a source of passes. */
public final class TestRows {
    private TestRows() {}

    public static Rows of(double[][] x, double[] y) {
        return of(Samples.of(x, y));
    }

    public static Rows of(Samples samples) {
        return Bridge.unwrap(samples).rows(Workers.of(2));
    }
}
