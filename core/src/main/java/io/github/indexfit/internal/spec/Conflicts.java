package io.github.indexfit.internal.spec;

import static java.util.stream.Collectors.joining;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.likelihood.Likelihoods;
import java.util.List;
import java.util.Objects;

/** Refuses, by name, an option that the table does not allow for the model or method, and values that contradict. */
final class Conflicts {
    private static final String NOT_PUBLISHED =
            " does not apply to --method paper, which runs the published algorithm alone. Leave one out.";

    private Conflicts() {}

    static void check(FitOptions options) {
        for (Option option : Option.values()) {
            if (options.has(option) && !option.isAllowedAnywhere(options.text(option))) {
                checkApplies(option, options);
            }
        }
        refuseIf(
                options.kind() == ModelKind.MULTI && options.link() != null,
                "--link must be learn, monotone or joint with --model multi. "
                        + "For several terms with a given link, use --model network.");
        refuseIf(
                options.joint() && options.kind() == ModelKind.SINGLE,
                "--link joint takes several indices. Add --model multi.");
        refuseIf(
                options.joint() && options.is(Option.SPARSE),
                "--link joint does not select features. Leave out --sparse: the fit already shrinks the columns that play no part.");
        if (options.kind() == ModelKind.NETWORK) {
            checkNetwork(options);
        }
        if (options.paper()) {
            checkPublished(options);
        }
        if (options.has(Option.SHAPE)) {
            checkShape(options);
        }
        refuseIf(
                options.trace() != null && !options.paper(),
                "--trace applies only to the published method. Add --method paper, or leave it out.");
        refuseIf(
                options.is(Option.ROBUST) && !Likelihoods.of(options.family()).additive(),
                "--robust applies only to --family gaussian. Leave one of them out.");
    }

    private static void checkApplies(Option option, FitOptions options) {
        Family owner = Likelihoods.familyOf(option.key());
        if (owner != null && !options.isFamilyParameter(option)) {
            throw new InvalidInputException(option.flagName() + " applies only to --family " + Names.word(owner)
                    + ". Add that, or leave it out.");
        }
        List<ModelKind> models = option.models();
        String method = option.method();
        boolean suitsModel = models.contains(options.kind());
        if (suitsModel && (method == null || method.equals(options.text(Option.METHOD)))) {
            return;
        }
        String name = option.flagName();
        refuseIf(
                "paper".equals(method),
                name + " applies only to the published method"
                        + (models.size() == 1 ? " for " + models.get(0).phrase() : "") + ". "
                        + (suitsModel ? "Add --method paper, or leave it out." : "Leave it out."));
        refuseIf(suitsModel, name + NOT_PUBLISHED);
        String problem = models.size() == 1
                ? " applies only to " + models.get(0).phrase()
                : " does not apply to " + options.kind().phrase();
        String choices =
                models.stream().map(kind -> "--model " + Names.word(kind)).collect(joining(" or "));
        throw new InvalidInputException(name + problem + ". Add " + choices + ", or "
                + Objects.requireNonNullElse(option.otherwise(), "leave it out") + ".");
    }

    private static void checkShape(FitOptions options) {
        for (Option option : List.of(Option.SPARSE, Option.MASK, Option.KEEP, Option.SHRINK)) {
            refuseIf(
                    options.has(option) && !(option == Option.KEEP && options.keepsAll()),
                    "--shape shrinks every weight toward its neighbours, so it does not go with " + option.flagName()
                            + ". Leave one of them out.");
        }
        refuseIf(
                options.joint(),
                "--shape does not go with --link joint, whose indices have no filters of their own. Leave one of them out.");
        refuseIf(
                options.learnsTransforms(),
                "--shape needs its columns in one unit, so it does not go with --transform learn. Leave one of them out.");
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

    private static void checkPublished(FitOptions options) {
        boolean publishedNetwork = options.kind() == ModelKind.NETWORK;
        refuseIf(
                !publishedNetwork && options.kind() != ModelKind.SINGLE,
                "--model " + Names.word(options.kind()) + NOT_PUBLISHED);
        var link = options.link();
        refuseIf(link == null, "--method paper needs a given link. Add one, such as --link relu or --link 'z^2'.");
        refuseIf(
                publishedNetwork && link != null && !link.isRelu(),
                "--link " + options.text(Option.LINK) + NOT_PUBLISHED);
        refuseIf(
                publishedNetwork && options.mask() == null && options.start() == null && options.terms() == 0,
                "--method paper needs the number of neurons. Add --terms N or --mask FILE.");
        refuseIf(
                options.has(Option.STEP_SIZE) && options.number(Option.STEP_SIZE) == 0,
                "--step-size cannot be 0. Give a positive number, or use --steps 0 for the start alone.");
    }

    private static void refuseIf(boolean conflict, String message) {
        if (conflict) {
            throw new InvalidInputException(message);
        }
    }
}
