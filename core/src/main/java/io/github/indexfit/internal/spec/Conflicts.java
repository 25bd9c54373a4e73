package io.github.indexfit.internal.spec;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.likelihood.Likelihoods;
import java.util.List;

/** Refuses, by name, an option that does not apply beside the others. */
final class Conflicts {
    private Conflicts() {}

    static void check(FitOptions options) {
        if (options.kind() == ModelKind.NETWORK) {
            checkNetwork(options);
        } else {
            checkIndices(options);
        }
        checkMethod(options);
        refuseIf(
                options.is(Option.ROBUST) && !Likelihoods.of(options.family()).additive(),
                "--robust applies only to --family gaussian. Leave one of them out.");
    }

    private static void checkIndices(FitOptions options) {
        refuseIf(options.mask() != null, "--mask applies only to a network. Add --model network, or leave it out.");
        refuseIf(
                options.has(Option.KEEP),
                "--keep applies only to a network. Add --model network, or use --sparse to select features.");
        refuseIf(
                options.kind() == ModelKind.SINGLE && options.terms() > 1,
                "--terms does not apply to a single index. Add --model multi or --model network.");
        refuseIf(
                options.kind() == ModelKind.MULTI && options.link() != null,
                "--link must be learn or monotone with --model multi. "
                        + "For several terms with a given link, use --model network.");
    }

    private static void checkNetwork(FitOptions options) {
        refuseIf(
                options.link() == null,
                "--link " + options.text(Option.LINK) + " does not apply to a network. "
                        + "Give an activation such as relu, softplus or tanh, or use --model multi.");
        refuseIf(
                options.is(Option.SPARSE) && options.has(Option.KEEP),
                "--sparse and --keep both say how far to prune. Leave one of them out.");
        refuseIf(
                options.keep() > 0 && options.keep() < options.terms(),
                "--keep " + options.keep() + " is below the " + options.terms()
                        + " neurons of --terms, and each neuron needs a weight. Raise --keep or lower --terms.");
        boolean[][] mask = options.mask();
        if (mask != null) {
            refuseIf(
                    options.terms() > 0 && options.terms() != mask.length,
                    "--mask has " + mask.length + " rows, one for each neuron, but --terms is " + options.terms()
                            + ". Leave out --terms.");
            refuseIf(
                    options.keep() > 0 && options.keep() < mask.length,
                    "--keep " + options.keep() + " is below the " + mask.length
                            + " neurons of --mask, and each neuron needs a weight. Raise --keep.");
        }
    }

    private static void checkMethod(FitOptions options) {
        boolean publishedNetwork = options.paper() && options.kind() == ModelKind.NETWORK;
        for (Option option : List.of(Option.MOMENTUM, Option.PRUNING, Option.REWIND)) {
            refuseIf(
                    options.has(option) && !publishedNetwork,
                    "The option " + option.key() + " applies only to the published method for a network.");
        }
        if (!options.paper()) {
            refuseIf(options.has(Option.FRESH_BATCHES), "Fresh batches apply only to the published method.");
            return;
        }
        String remedy = " does not apply to --method paper, which runs the published algorithm alone. Leave one out.";
        for (Option option : List.of(Option.FAMILY, Option.SPARSE, Option.ROBUST)) {
            refuseIf(options.has(option), "--" + option.key() + remedy);
        }
        refuseIf(!options.linear().isEmpty(), "--linear" + remedy);
        refuseIf(options.kind() == ModelKind.MULTI, "--model multi" + remedy);
        var link = options.link();
        refuseIf(link == null, "--method paper needs a given link. Add one, such as --link relu or --link 'z^2'.");
        refuseIf(publishedNetwork && link != null && !link.isRelu(), "--link " + options.text(Option.LINK) + remedy);
        refuseIf(
                publishedNetwork && options.mask() == null && options.terms() == 0,
                "--method paper needs the number of neurons. Add --terms N or --mask FILE.");
    }

    private static void refuseIf(boolean conflict, String message) {
        if (conflict) {
            throw new InvalidInputException(message);
        }
    }
}
