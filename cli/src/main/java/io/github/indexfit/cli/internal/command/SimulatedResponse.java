package io.github.indexfit.cli.internal.command;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.ResponseRoles;
import java.util.List;
import java.util.stream.IntStream;

/** What {@code simulate} is told about the response: its family, and the columns that hold it. */
record SimulatedResponse(Schema schema, Likelihood likelihood, double dispersion, int trials) {
    private static final double USUAL_DISPERSION = 0.5;
    private static final int MOST_TRIALS = 1_000_000;

    static void declare(Syntax syntax) {
        List.of(Option.FAMILY, Option.POWER, Option.QUANTILE).forEach(option -> FitFlags.declare(syntax, option));
        syntax.option(
                        "--dispersion",
                        "X",
                        "For gamma, tweedie, negbin, quantile or several responses. Default: " + USUAL_DISPERSION + ".")
                .option("--trials", "N", "Binomial: the label counts successes out of this many trials.")
                .option(
                        "--outputs",
                        "K",
                        "The classes of multinomial (default 3), or the number of Gaussian responses.");
    }

    /** For rows of this many features, whose only target would have this name. */
    static SimulatedResponse parse(Arguments arguments, int features, String target) {
        FitOptions options = FitOptions.defaults();
        for (Option option : List.of(Option.FAMILY, Option.POWER, Option.QUANTILE)) {
            String text = arguments.text(option.flagName());
            options = text == null ? options : options.with(option, text);
        }
        Family family = options.checked().family();
        boolean classes = Likelihoods.of(family).predictors() > 1;
        int outputs = (int) arguments.whole("--outputs", 1, classes ? 3 : 1, Likelihoods.MOST_OUTPUTS);
        int trials = (int) arguments.whole("--trials", 0, 1, MOST_TRIALS);
        Schema numbers = Schema.numbered(features)
                .withTrials(trials == 0 ? null : new Trials("trials", false))
                .withTargets(
                        classes || outputs == 1
                                ? List.of(Column.number(target))
                                : IntStream.rangeClosed(1, outputs)
                                        .mapToObj(k -> Column.number("y" + k))
                                        .toList());
        Schema schema = ResponseRoles.withClasses(numbers, family, outputs - 1);
        ResponseRoles.check(schema, family);
        double dispersion = arguments.number("--dispersion", USUAL_DISPERSION);
        if (!(dispersion > 0 && dispersion < Double.POSITIVE_INFINITY)) {
            throw new InvalidInputException("--dispersion cannot be " + dispersion + ". Give a number above 0.");
        }
        SimulatedResponse response = new SimulatedResponse(
                schema, options.likelihood(schema).withDispersion(dispersion), dispersion, trials);
        response.refuseUnused(arguments);
        return response;
    }

    /** Whether the label is the clean one plus the noise that --noise names. */
    boolean takesNoise() {
        return likelihood.additive();
    }

    private void refuseUnused(Arguments arguments) {
        if (!takesNoise() && (arguments.has("--noise") || arguments.has("--noise-size"))) {
            throw new InvalidInputException(
                    "--noise and --noise-size apply only to one Gaussian response. Others are drawn from their family.");
        }
        boolean fixed = likelihood.countsEvents() && likelihood.parameters().length == 0;
        if (arguments.has("--dispersion") && (takesNoise() || fixed)) {
            throw new InvalidInputException("--dispersion does not apply to this family. "
                    + (fixed ? "Its mean fixes its variance." : "Use --noise-size."));
        }
    }
}
