package io.github.indexfit.io.internal.model;

import io.github.indexfit.AutoIndex;
import io.github.indexfit.Family;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.model.FittedModel;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Fitted models of three classes and of two responses. */
public final class FittedOutputs {
    public static final double[][] ROWS = new Random(1)
            .longs(400)
            .mapToObj(seed -> RandomModels.gaussians(new Random(seed), 3))
            .toArray(double[][]::new);

    private FittedOutputs() {}

    public static List<FittedModel> all() {
        Random random = new Random(2);
        double[] y = Arrays.stream(ROWS)
                .mapToDouble(row -> Math.abs(row[0]) + 0.2 * random.nextGaussian())
                .toArray();
        double[] product = Arrays.stream(ROWS)
                .mapToDouble(row -> 50 + 9 * Math.sin(2 * row[1]) * row[2] + random.nextGaussian())
                .toArray();
        Samples responses = Samples.of(ROWS, y).withOtherTarget("product", product);
        Samples classes = Samples.of(
                ROWS,
                Arrays.stream(y)
                        .map(value -> value < 0.4 ? 0 : value < 1 ? 1 : 2)
                        .toArray());
        return Stream.of(
                        SingleIndex.defaults().withFamily(Family.MULTINOMIAL).fit(classes),
                        SingleIndex.defaults().withLinear(List.of("x3")).fit(responses),
                        AutoIndex.defaults().fit(responses))
                .map(Bridge::unwrap)
                .toList();
    }
}
