package io.github.indexfit.reference;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A generalised linear model of the reference table. A weighted one also has offsets. */
record GlmCase(Family family, boolean weighted) {
    static final List<String> FEATURES = List.of("x1", "x2", "x3", "x4");
    static final List<String> ALL_BUT_FIRST = FEATURES.subList(1, FEATURES.size());

    static Stream<GlmCase> all() {
        return Stream.of(Family.GAUSSIAN, Family.BINOMIAL, Family.POISSON)
                .flatMap(family -> Stream.of(new GlmCase(family, false), new GlmCase(family, true)));
    }

    String key(String figure) {
        return "glm." + target() + (weighted ? ".weighted." : ".plain.") + figure;
    }

    Samples samples() {
        return withRoles(Reference.samples(FEATURES, target()));
    }

    Samples withRoles(Samples samples) {
        return weighted
                ? samples.withWeights(Reference.column("weight")).withOffsets(Reference.column("offset"))
                : samples;
    }

    Samples groupedSamples() {
        return grouped(samples());
    }

    static Samples grouped(Samples samples) {
        return samples.withGroups(
                Arrays.stream(Reference.column("group")).mapToLong(Math::round).toArray());
    }

    SingleIndex estimator() {
        return SingleIndex.defaults().withFamily(family).withLink(Link.of("z"));
    }

    double[] means(IndexModel model) {
        double[][] x = Reference.rows(FEATURES);
        return weighted ? model.predict(x, Reference.column("offset")) : model.predict(x);
    }

    String target() {
        return family.name().toLowerCase(Locale.ROOT);
    }
}
