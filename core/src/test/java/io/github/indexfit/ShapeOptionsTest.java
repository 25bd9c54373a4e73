package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The richer shapes beside each other option, on a table that each of them should fit well. */
class ShapeOptionsTest {
    private static final GaussianTable TABLE = GaussianTable.of(
                    1, 500, 4, 0.2, u -> Math.max(0, u[0] + u[1] + 1) + 0.5 * u[2])
            .recoding(0, Math::exp);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "transform=learn model=multi",
                "transform=learn model=network",
                "transform=learn model=multi link=joint",
                "transform=learn link=monotone",
                "transform=learn link=softplus",
                "transform=learn sparse=true",
                "transform=learn robust=true",
                "transform=learn shrink=none",
                "transform=learn contiguous=true",
                "model=auto robust=true",
                "model=auto transform=none",
                "model=auto contiguous=true"
            })
    void eachCombinationFits(String settings) {
        FitOptions options = FitOptions.defaults();
        for (String setting : settings.split(" ")) {
            options =
                    options.with(Option.valueOf(setting.split("=")[0].toUpperCase(Locale.ROOT)), setting.split("=")[1]);
        }
        IndexModel model = IndexModel.fit(TABLE.samples(), options);
        assertThat(TABLE.score(model)).isGreaterThan(0.93);
        assertThat(model.summary().converged()).isTrue();
        assertThat(model.summary().averageEffects()[1]).isCloseTo(TABLE.meanSlope(model, 1), within(0.03));
    }

    @ParameterizedTest
    @ValueSource(strings = {"single", "multi", "auto"})
    void aYesNoOutcomeFollowsATransformedColumn(String kind) {
        GaussianTable table = GaussianTable.of(2, 1200, 3, 1, u -> u[0] * u[0] - 1 + u[1]);
        Samples samples = Samples.of(
                table.x(),
                Arrays.stream(table.y()).map(latent -> latent > 0 ? 1 : 0).toArray());
        IndexModel model = IndexModel.fit(
                samples,
                FitOptions.defaults()
                        .with(Option.MODEL, kind)
                        .with(Option.FAMILY, "binomial")
                        .with(Option.TRANSFORM, "learn"));
        // The normal distribution function, to within 0.01.
        double[] truth = Arrays.stream(table.truth())
                .map(mean -> 1 / (1 + Math.exp(-1.702 * mean)))
                .toArray();
        assertThat(Planted.r2(model.predict(table.fresh()), truth)).isGreaterThan(0.95);
    }
}
