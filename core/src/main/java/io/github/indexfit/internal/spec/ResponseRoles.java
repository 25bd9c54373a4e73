package io.github.indexfit.internal.spec;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.likelihood.Likelihoods;

/** Refuses, by name, roles of columns that have no meaning together or for the family. */
public final class ResponseRoles {
    private ResponseRoles() {}

    public static void check(Schema schema, Family family) {
        if (schema.trials() != null && !Likelihoods.of(family).range().binary()) {
            throw new InvalidInputException(
                    "--trials applies only to --family binomial. Add that, or for an exposure give its logarithm to --offset.");
        }
        if (schema.trials() != null && schema.weights() != null) {
            throw new InvalidInputException(
                    "--weights does not apply with --trials, since the trials are the rows' weights. Leave one of them out.");
        }
    }
}
