package io.github.indexfit.internal.search;

import java.util.Arrays;

/**
 * The thresholds of the search, each with its reason. The system property {@code indexfit.threshold.NAME} replaces one,
 * so that the scoreboard in the benchmarks can show whether it matters.
 */
public enum Threshold {
    /** The χ² that an effective parameter must gain: Akaike's, which makes the criterion generalised cross-validation. */
    PARAMETER_PRICE(2),
    /** The χ² for each parameter that a search can gain from pure noise. */
    NOISE_GAIN(6),
    /** The χ² by which a model must beat a simpler kind: two standard errors. */
    LEAST_GAIN(4),
    /** Models within this χ² of each other are rivals; one that loses more on the validation rows is refused. */
    CLOSE(8),
    /** A term that wins less than this share of a constant's loss is not worth reading, however significant. */
    NEGLIGIBLE(5e-4),

    /** On runs with little noise a term is worth it all the same, if it wins this share of the loss that is left. */
    SHARE_OF_REST(0.1),

    /** A model that leaves less than this share of a constant's loss is exact to the six digits that files often hold. */
    EXACT(1e-11),
    /** A second direction must win this share of a constant's loss to be worth a warning and a second fit. */
    SECOND_DIRECTION(0.003),
    /** An index that leaves less than this share of a constant's loss leaves no room for a better one. */
    EXPLAINED(0.1),
    /** A trained model with this many times the loss of the saved one says nothing about it: its errors are thrice as large. */
    MISSED(10),
    /** A loss that grows by this factor has run away, which noise alone does not cause. */
    RUNAWAY(2),

    /** Fewer rows than this support a line at most, and none is held out. */
    LEAST_ROWS(12),
    /** Enough rows to compare directions and curves, so a search begins on these. */
    FIRST_ROWS(1500),
    /** With this many rows for each parameter, a fit has about 95% of its final accuracy. */
    ROWS_PER_PARAMETER(20),
    /** Rows grow by this factor between stages, so that all earlier stages cost a third of the last. */
    ROW_GROWTH(4),
    /** With fewer rows than this for each parameter, single rows shape the fit. */
    FEW_ROWS_PER_PARAMETER(5),

    /** The steps of a race's first round: enough to tell a start that moves from one that does not. */
    FIRST_STEPS(3),
    /** The most rounds of a race, or of restarts. A leader that has held through these seldom loses later. */
    ROUNDS(4),
    /** The starts or proposals that are raced at first, since the best of them usually wins. */
    FEW_ENTRANTS(3),
    /** The most starts in one race; more find little that a fresh generator would not. */
    MOST_ENTRANTS(24),
    /** The steps of a solve, or of any loop, during the search, which needs a model's rank and not its last digits. */
    STEPS(16),
    /** The most steps of a solve that has to converge. */
    FINAL_STEPS(120),
    /** The χ² of a step at which the last solve stops: a tenth of a standard error. */
    FINAL_TOLERANCE(0.01),
    /** Each weight beyond this many has that tolerance of its own, since the last steps spread their gain over all. */
    MANY_WEIGHTS(400),
    /** The tolerance for an unshrunken line, which should match other tools digit for digit. Newton's next step gains its square. */
    EXACT_TOLERANCE(1e-4),
    /** A start whose loss is within this factor of the leader's may still win under the final loss. */
    FINALIST(1.4),
    /** Predictions or indices that correlate this well are the same. */
    SAME(0.995),
    /** Indices that correlate less than this are different directions. */
    DISTINCT(0.9),

    /** The operations that an optional step may always cost: about a tenth of a second. */
    ROUTINE_BUDGET(3e8),
    /** The operations that a generator may cost when nothing has stood out on all the rows: some seconds. */
    LAST_RESORT_BUDGET(1e11),
    /** The operations, at one step each, of the moves that may fail or gain little in one local search. */
    MOVE_BUDGET(1.5e8),
    /** A move that wins this share of the loss is progress, and does not draw on the budget. */
    PROGRESS(0.03),
    /** The most parameters, or features, of a matrix that the search factors at will. */
    LARGEST_ORDER(1200),

    /** The largest order of a matrix whose every eigenvector is found for a start. */
    LARGEST_SPECTRUM(400),
    /** A feature that fewer than this share of the rows store is left to the solver: its moments are mostly noise. */
    RARE(1.0 / 128),
    /** The bins of an index by which starts are ranked: they reach to where few rows lie. */
    BINS(14),
    /** Lanczos steps for an extreme eigenvector, which a start needs only roughly. */
    LANCZOS_STEPS(40),
    /** The random blends that are scored. Up to a dozen features, one of them lies near any direction. */
    BLENDS_SCORED(300),
    /** Random blends of starts, times the rows for each feature. Blends help only while rows are scarce. */
    BLENDS(2000),
    /** With no more distinct labels than this, a median residual says little, and a race keeps the family's loss. */
    FEW_LABELS(10),
    /** Labels are clipped this many robust deviations from their median, lest gross errors decide a moment. */
    CLIP(5),
    /** The likelihood that any label has at any index, over the peak: room for labels that a given link cannot explain. */
    STRAY_LABELS(1e-4),
    /** The noise first assumed around a given link, over its deviation. It also covers the error of the link's scale. */
    PROPAGATION_NOISE(0.12),
    /** The share of a new message that propagation takes; whole messages oscillate. */
    PROPAGATION_DAMPING(0.6),
    /** The share of an index's variance that a start is taken to know. */
    PROPAGATION_TRUST(0.3),
    /** Gauss-Newton takes over from propagation once this share of the index's variance is unknown: its grid's limit. */
    PROPAGATION_END(0.004),
    /** A run that leaves this share unknown, and whose link the labels follow, makes further runs needless. */
    PROPAGATION_SURE(0.015),
    /** The steps that propagation from a start may take without its variance falling by a tenth. */
    PROPAGATION_PATIENCE(30),
    /** With fewer rows than this for each feature, propagation under a given link comes before the moments. */
    SCARCE_ROWS(3),

    /** A row is near a turn of the link within this many deviations of the index. */
    TURN_MARGIN(0.12),

    /** The most axes of several linear predictors along which one new index is sought. */
    MOST_AXES(8),

    /** The most indices. Each adds to the cost of every step, and few tables pay for more. */
    MOST_INDICES(16),
    /** Several splines share the work, so each has this share of a single index's knots. */
    SHARE_OF_KNOTS(0.7),
    /** Knots follow an index until it correlates this well with the one that they were placed on. */
    KNOTS_SETTLED(0.9995),

    /** The fewest screened features that a search for a sparse index starts on. */
    FIRST_SHORTLIST(6),
    /** The most features of a new sparse term. Regrowing can still bring in any other. */
    LAST_SHORTLIST(48),
    /** The share of the weights that may be pruned or regrown between two solves, while the curvature still holds. */
    PRUNED_SHARE(0.35),
    /** A weight that is worth less than this many prices was kept narrowly. */
    NARROW(2.5),
    /** A clear mask keeps at most this share of its weights narrowly. */
    NARROW_SHARE(0.1),
    /** The standard deviations by which the weights outside a clear mask may, together, exceed noise. */
    QUIET(5),
    /** The prices by which each narrowly kept weight flatters a pruned model. */
    OPTIMISM(2),
    /** The share of true weights that may be far smaller than the others of their neuron. */
    STRAY_WEIGHTS(0.01),
    /** The odds of being true at which the last pruning keeps a weight. Wald's χ² is too large a little too often. */
    ODDS(3),
    /** The fewest weights that are freed at once, so that some that act only together can enter. */
    REGROWN(8),
    /** A shrunken weight that is worth less χ² than this changes no prediction, and goes. */
    TOKEN_PRICE(0.2),

    /** The neurons of a wide start. With the linear unit they fill two vectors of the kernels. */
    WIDE_NEURONS(15),
    /** The steps of a wide start, which small weights need to grow and part. */
    WIDE_STEPS(300),
    /** The fewest rows in a batch of a wide start; fewer are bound by overhead. */
    BATCH_ROWS(500),
    /** The momentum of a wide start. */
    MOMENTUM(0.9),
    /** The length of a wide start's first weights: small, so that neurons align before they grow. */
    FIRST_SIZE(0.1),
    /** A wide start's L1 penalty over the universal threshold. The full one would stop small neurons from growing. */
    LASSO(0.4),
    /** Wide ReLUs whose arguments have this cosine straddle one neuron, and are added together. */
    TWIN_COSINE(0.85),
    /** A wide neuron is merged at once if its twin leaves less than this share of its variance. */
    TWIN_LOSS(0.03),
    /** A start's smallest weights are cut while that raises its loss by less than this share, which a solve wins back. */
    HARMLESS(0.1),
    /** A merge is tried if it loses less than this many times the price that it saves, since solving wins most of it back. */
    MERGE_REACH(20),
    /** The operations of one step beyond which a move that promises little is not tried. */
    CHEAP_STEP(2e7),
    /** Wide starts, times the rows for each possible weight. Local optima multiply as rows get scarce. */
    RESTARTS(16),
    /** A ReLU that is on, or off, in no more than this share of the rows only fits those rows. */
    LEAST_ACTIVE(0.004),
    /** The fewest neurons of a shrunken network: a line in one direction and a bend in each of two. */
    FIRST_NEURONS(3),
    /** The precision of a shrunken network's weights before it is learned. */
    FIRST_DECAY(10);

    private static final String PREFIX = "indexfit.threshold.";

    static {
        for (String property : System.getProperties().stringPropertyNames()) {
            // A misspelt name would look like a threshold that does not matter.
            if (property.startsWith(PREFIX)
                    && Arrays.stream(values()).noneMatch(known -> property.equals(PREFIX + known))) {
                throw new IllegalArgumentException("The property " + property + " names no threshold.");
            }
        }
    }

    private final double value;

    Threshold(double usual) {
        String given = System.getProperty(PREFIX + name());
        value = given == null ? usual : Double.parseDouble(given);
    }

    public double get() {
        return value;
    }

    public int count() {
        return (int) value;
    }

    /** The rows on which the search for a model of this many parameters begins. */
    public static long firstRows(long parameters) {
        return (long) Math.max(FIRST_ROWS.value, ROWS_PER_PARAMETER.value * (double) parameters);
    }
}
