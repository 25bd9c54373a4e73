package io.github.indexfit.internal.spec;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.likelihood.Likelihoods;
import java.util.List;
import java.util.stream.IntStream;

/** Refuses, by name, roles of columns that have no meaning together or for the family. */
public final class ResponseRoles {
    private ResponseRoles() {}

    public static void check(Schema schema, Family family) {
        if (!schema.otherTargets().isEmpty()) {
            checkSeveral(family);
        }
        if (schema.targets().size() > Likelihoods.MOST_OUTPUTS) {
            throw new InvalidInputException("There are " + schema.targets().size() + " targets, and the limit is "
                    + Likelihoods.MOST_OUTPUTS + ". Fit them in parts.");
        }
        int classes = Likelihoods.of(family).range().classes();
        int levels = schema.target().levels().size();
        if (levels > 0 && (levels > 2) != (classes > 2)) {
            throw new InvalidInputException("The target \"" + schema.target().name() + "\" has " + levels
                    + " classes. Use --family " + (levels > 2 ? "multinomial." : "binomial."));
        }
        if (schema.offset() != null && Likelihoods.of(family, schema).predictors() > 1) {
            throw new InvalidInputException("--offset does not apply to " + several(schema)
                    + ", which has several linear predictors. Leave it out.");
        }
        if (schema.trials() != null && !Likelihoods.of(family).range().binary()) {
            throw new InvalidInputException(
                    "--trials applies only to --family binomial. Add that, or for an exposure give its logarithm to --offset.");
        }
        if (schema.trials() != null && schema.weights() != null) {
            throw new InvalidInputException(
                    "--weights does not apply with --trials, since the trials are the rows' weights. Leave one of them out.");
        }
    }

    /** Refuses also the options that need one linear predictor. */
    public static void check(Schema schema, FitOptions options) {
        check(schema, options.family());
        if (options.likelihood(schema).predictors() == 1) {
            return;
        }
        for (Option option : List.of(Option.METHOD, Option.ROBUST, Option.KEEP, Option.MASK)) {
            if (options.has(option)) {
                throw new InvalidInputException(
                        option.flagName() + " does not apply to " + several(schema) + ". Leave it out.");
            }
        }
        if (options.joint()) {
            throw new InvalidInputException("--link joint gives one function, so it does not apply to "
                    + several(schema) + ". Leave it out, or use --model auto.");
        }
    }

    public static void checkSeveral(Family family) {
        if (!Likelihoods.of(family).additive()) {
            throw new InvalidInputException("Several targets apply only to --family gaussian. Fit each by itself.");
        }
    }

    private static String several(Schema schema) {
        return schema.otherTargets().isEmpty() ? "--family multinomial" : "a fit of several targets";
    }

    /** The schema with a level for each class, if a family takes classes and the labels only number them. */
    public static Schema withClasses(Schema schema, Family family, double greatestLabel) {
        Column target = schema.target();
        if (Likelihoods.of(family).range().classes() <= 2
                || !target.levels().isEmpty()
                || !schema.otherTargets().isEmpty()) {
            return schema;
        }
        int last = (int) Math.max(2, Math.min(greatestLabel, Likelihoods.MOST_OUTPUTS - 1));
        return schema.withTargets(List.of(new Column(
                target.name(),
                Column.Kind.CATEGORY,
                IntStream.rangeClosed(0, last).mapToObj(Integer::toString).toList())));
    }
}
