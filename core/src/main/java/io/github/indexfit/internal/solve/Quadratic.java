package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.term.Damping;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The penalised quadratic model around one point, with matrix A = H + S. Some directions leave the model as it is: an
 * index's scale, a spline's level, the length of a term's loadings. A stiff penalty on a step along each makes A
 * definite.
 */
public final class Quadratic {
    private static final double STIFF = 1e4;
    /** At this {@link StepMatrix#coupling}, blocks understate a variance by about half. */
    private static final double MOST_COUPLING = 1.5;

    /** Damping that is always there, for redundancies that are not pinned, such as collinear features. */
    public static final double LEAST_DAMPING = 1e-10;

    private final Layout layout;
    private final NormalEquations equations;
    private final double dispersion;
    private final List<Prior> priors;
    private final ColumnPriors columns;
    private final PenaltySum penalty;
    private final double[] theta;
    /** The blocks of H + S. */
    private final BlockMatrix penalised;

    private final List<Pin> pins = new ArrayList<>();
    private final double[] descent;
    private final double[] dampingScale;

    Quadratic(Layout layout, NormalEquations equations, List<Prior> priors, ColumnPriors columns, double dispersion) {
        this.layout = layout;
        this.equations = equations;
        this.dispersion = dispersion;
        this.priors = priors;
        this.columns = columns;
        penalty = new PenaltySum(layout, equations, priors, columns, dispersion);
        theta = layout.parameters();
        penalised = equations.blocks().copy();
        penalty.addTo(penalised);
        descent = equations.gradient().clone();
        penalty.addProduct(-1, theta, descent);
        dampingScale = new double[layout.size()];
        for (int k = 0; k < layout.model().predictors(); k++) {
            dampingScale[k] = Damping.LINEAR * equations.entry(k, k);
        }
        for (int j = 0; j < layout.terms(); j++) {
            scaleDamping(layout.block(j), layout.term(j).curve().damping());
            pin(j);
        }
        for (int t = 0; t < layout.transforms(); t++) {
            pinTransform(layout.transformAt(t), layout.transform(t).size());
        }
        poolDamping();
    }

    /** A transform keeps the mean and the spread of its coefficients, since weights and links can supply both. */
    private void pinTransform(int at, int count) {
        double mean = 1e-6 * equations.entry(0, 0) / count;
        for (int k = at; k < at + count; k++) {
            mean += equations.entry(k, k) / count;
        }
        Arrays.fill(dampingScale, at, at + count, mean);
        penaliseStep(at, Dense.unit(Dense.filled(count, 1)), STIFF * mean);
        penaliseStep(at, Dense.unit(Statistics.centred(Arrays.copyOfRange(theta, at, at + count))), STIFF * mean);
    }

    /** See {@link Damping#pooled}. */
    private void poolDamping() {
        List<ParameterBlock> pooled = new ArrayList<>();
        double sum = 0;
        for (int j = 0; j < layout.terms(); j++) {
            if (layout.block(j).curveCount() > 0
                    && layout.term(j).curve().damping().pooled()) {
                pooled.add(layout.block(j));
                sum += dampingScale[layout.block(j).curveAt()];
            }
        }
        for (ParameterBlock block : pooled) {
            Arrays.fill(dampingScale, block.weightsAt(), block.curveAt() + 1, sum / pooled.size());
        }
    }

    /** The quadratic model of a solved fit, from one pass. */
    public static Quadratic around(Rows rows, Fit fit, FreeParameters freedom) {
        Layout layout = new Layout(fit.model(), freedom);
        return around(rows, fit, layout, Partition.whole(layout));
    }

    /** The same in blocks, if that is cheaper and their inverses stand in well for the whole matrix's. */
    static Quadratic inBlocks(Rows rows, Fit fit, FreeParameters freedom) {
        Layout layout = new Layout(fit.model(), freedom);
        Partition partition = Partition.cheapest(rows, layout, 1);
        Quadratic quadratic = around(rows, fit, layout, partition);
        boolean serves = partition.isWhole()
                || !partition.mayMerge()
                || quadratic.damped(0).coupling() < MOST_COUPLING;
        return serves ? quadratic : around(rows, fit, freedom);
    }

    static Quadratic around(Rows rows, Fit fit, Layout layout, Partition partition) {
        NormalEquations equations = NormalEquations.of(rows, layout, fit.loss(), Thinning.NONE, partition);
        double dispersion = fit.loss()
                .dispersion(
                        equations.total(), fit.loss().spareRows((double) equations.rows(), fit.effectiveParameters()));
        return new Quadratic(layout, equations, fit.priors(), fit.columns(), dispersion);
    }

    /** The quadratic model around the same point, with no ridge on any weight. */
    public Quadratic unshrunken() {
        return new Quadratic(layout, equations, Prior.unshrunken(priors, layout.model()), columns, dispersion);
    }

    /** What a damping of 1 adds to the diagonal of A. Not a copy. */
    public double[] dampingScale() {
        return dampingScale;
    }

    /** Weights are damped alike within a term, so that a step does not depend on how features are rotated. */
    private void scaleDamping(ParameterBlock block, Damping damping) {
        double floor = 1e-12 * equations.entry(0, 0);
        double mean = 0;
        for (int k = block.weightsAt(); k < block.curveAt(); k++) {
            // A smooth prior's stiffest waves would damp all the others.
            mean += (columns.grid() == null ? penalised.get(k, k) : equations.entry(k, k)) / block.weightCount();
        }
        Arrays.fill(dampingScale, block.weightsAt(), block.curveAt(), damping.weights() * mean + floor);
        for (int k = block.curveAt(); k < block.end(); k++) {
            dampingScale[k] = (k < block.loadingsAt() ? damping.curve() : 1) * equations.entry(k, k) + floor;
        }
    }

    private void pin(int j) {
        ParameterBlock block = layout.block(j);
        int count = layout.term(j).support().length;
        for (int at = block.weightsAt(); layout.pinsScale(j) && at < block.curveAt(); at += count) {
            boolean onSphere = layout.freedom() == FreeParameters.DIRECTIONS;
            pinLength(
                    at, onSphere ? Arrays.copyOfRange(theta, at, at + count) : equations.ownProduct(theta, at, count));
        }
        if (layout.pinsLevel(j)) {
            penaliseStep(block.curveAt(), equations.moments(layout, j).shares(), equations.levelCurvature(layout, j));
        }
        if (layout.pinsLoadings(j)) {
            pinLength(block.loadingsAt(), layout.term(j).loadings());
        }
    }

    /** Keeps a step of the parameters from {@code at} at right angles to the normal, so that they cannot grow together. */
    private void pinLength(int at, double[] normal) {
        double along = Kernels.get().dot(normal, 0, theta, at, normal.length);
        double[] own = new double[theta.length];
        System.arraycopy(theta, at, own, at, normal.length);
        double stiffness =
                Kernels.get().dot(equations.ownProduct(theta, at, normal.length), 0, theta, at, normal.length)
                        + penalty.value(own);
        if (along > 0) {
            penaliseStep(at, normal, STIFF * (stiffness / along) / along);
        }
    }

    /** H w on term j's weights. A step at right angles to it keeps the index's slope-weighted variance. */
    public double[] scaleNormal(int j) {
        return equations.ownProduct(
                theta, layout.block(j).weightsAt(), layout.block(j).weightCount());
    }

    /** Adds stiffness · (normal · δ)² to the model. */
    private void penaliseStep(int at, double[] normal, double stiffness) {
        pins.add(new Pin(at, normal, stiffness));
    }

    public Layout layout() {
        return layout;
    }

    public NormalEquations equations() {
        return equations;
    }

    public PenaltySum penalty() {
        return penalty;
    }

    public double dispersion() {
        return dispersion;
    }

    /** The point θ. Not a copy. */
    public double[] theta() {
        return theta;
    }

    /** g − Sθ. Not a copy. */
    public double[] descent() {
        return descent;
    }

    /** A with Marquardt's damping on its diagonal. */
    StepMatrix damped(double damping) {
        return damped(damping, List.of());
    }

    /** The same with further pins. */
    StepMatrix damped(double damping, List<Pin> more) {
        return new StepMatrix(
                equations,
                penalty,
                penalised,
                Stream.concat(pins.stream(), more.stream()).toList(),
                Dense.scaled(dampingScale, damping + LEAST_DAMPING));
    }

    /** Of the damped A, which needs a whole partition. */
    public Cholesky factor(double damping) {
        if (!equations.partition().isWhole()) {
            throw new IllegalStateException("The whole matrix was not formed");
        }
        return new Cholesky(damped(damping).core(), layout.size());
    }

    /** The minimiser of the damped model. */
    double[] step(double damping) {
        double[] moved = damped(damping).solve(descent);
        Kernels.get().axpy(1, theta, 0, moved, 0, moved.length);
        return moved;
    }
}
