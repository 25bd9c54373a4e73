package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a user chose for a run. An experiment supplies its own value for whatever is null, 0 or empty. Where it sweeps
 * the features or the rows, the user's number is the largest.
 *
 * @param full whether to use finer grids and more seeds
 */
public record Settings(
        @Nullable StandardLink link,
        int features,
        int rows,
        List<Method> methods,
        boolean full,
        int seeds,
        long seed,
        int threads) {
    private static final int USUAL_SEEDS = 5;
    private static final int FULL_SEEDS = 15;

    /** A choice that only some experiments take. */
    public enum Choice {
        LINK,
        FEATURES,
        ROWS,
        METHODS
    }

    /** Fills in the number of seeds. */
    public Settings {
        if (seeds == 0) {
            seeds = full ? FULL_SEEDS : USUAL_SEEDS;
        }
    }

    boolean has(Choice choice) {
        return switch (choice) {
            case LINK -> link != null;
            case FEATURES -> features > 0;
            case ROWS -> rows > 0;
            case METHODS -> !methods.isEmpty();
        };
    }

    /** The chosen link, or else the named ones; each is one that every method is defined for. */
    List<StandardLink> linksOr(List<Method> compared, String... names) {
        List<StandardLink> links = link != null
                ? List.of(link)
                : Arrays.stream(names).map(StandardLink::of).toList();
        links.forEach(one -> compared.forEach(method -> method.check(one)));
        return links;
    }

    List<Method> methodsOr(Method... usual) {
        return methods.isEmpty() ? List.of(usual) : methods;
    }

    int featuresOr(int usual, int fewest) {
        return chosen("--features", features, usual, fewest);
    }

    int rowsOr(int usual, int fewest) {
        return chosen("--rows", rows, usual, fewest);
    }

    private static int chosen(String flag, int given, int usual, int fewest) {
        if (given > 0 && given < fewest) {
            throw new InvalidInputException(flag + " " + given + " is too few. Give at least " + fewest + ".");
        }
        return given > 0 ? given : usual;
    }

    /** {@code octaves} doublings that end at the largest, in half steps for a full run. */
    double[] doublings(int largest, int octaves) {
        int perOctave = full ? 2 : 1;
        return IntStream.rangeClosed(-octaves * perOctave, 0)
                .mapToDouble(k -> Math.rint(largest * Math.pow(2, (double) k / perOctave)))
                .distinct()
                .toArray();
    }

    /** The grid, with a point added between each two for a full run. */
    double[] grid(double... usual) {
        if (!full) {
            return usual;
        }
        double[] finer = new double[2 * usual.length - 1];
        Arrays.setAll(finer, k -> (usual[k / 2] + usual[(k + 1) / 2]) / 2);
        return finer;
    }

    /** The whole numbers of {@link #grid}, up to a limit. */
    double[] wholeGrid(int most, double... usual) {
        return Arrays.stream(grid(usual))
                .map(Math::floor)
                .filter(value -> value <= most)
                .toArray();
    }

    /** The seed of one repeat. */
    long seedOf(int repeat) {
        return RowHash.of(seed, repeat);
    }

    /** For the head of the page. */
    public String describe() {
        return (full ? "Full" : "Default") + " grids, " + NumberText.count(seeds, "seed") + " from seed " + seed + ".";
    }
}
