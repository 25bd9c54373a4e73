package io.github.indexfit.internal.search.joint;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.RadialBasis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Starts a joint link. A kernel's own slopes give it a better metric, round after round, as in a recursive feature machine.
 * The leading indices of that metric then carry a kernel on a few centres, which the solver can move.
 */
public final class JointStart implements Move {
    private static final int MOST_ROWS = 1000;
    private static final int ROUNDS = 6;
    private static final int MOST_INDICES = 8;

    /** The indices' total deviation, the kernel's smoothing and the ridge while the metric is learned. */
    private static final double RADIUS = 1;

    private static final double SMOOTHING = 1;
    private static final double RIDGE = 0.003;

    /** The centres are this many times the root of the rows, for each index. */
    private static final double CENTRES_PER_ROOT = 1.2;

    private static final Prior FIRST_PRIOR = new Prior(Prior.WEAK.weights(), 0.01);
    private static final int MOST_CENTRES = 300;

    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        int[] features = context.problem().indexFeatures();
        int wanted = context.problem().options().terms();
        if (features.length < 2 || wanted == 1 || (Search.bends(present) > 1 && !context.mayGrow(present))) {
            return List.of();
        }
        Sample rows = context.rows().atMost(MOST_ROWS).beyond(context.base().model());
        double[] guide = rows.predictor(new Predictor(0, List.of()));
        Metric metric = Metric.identity(features);
        for (int round = 0; round < ROUNDS; round++) {
            Predictor kernel = new KernelRidge(
                            rows,
                            metric.scaled(rows, RADIUS),
                            SMOOTHING,
                            guide,
                            context.problem().loss())
                    .solve(RIDGE);
            metric = Metric.of(kernel, rows, features, false, 0.5);
        }
        List<Fit> starts = new ArrayList<>();
        int most = Math.min(metric.indices(), wanted > 0 ? wanted : MOST_INDICES);
        for (int count = wanted > 0 ? Math.max(2, most) : 2; count <= most; count++) {
            starts.add(start(metric.leading(count).evened().scaled(rows, RADIUS), rows, context));
        }
        return starts;
    }

    private static Fit start(Metric metric, Sample some, SearchContext context) {
        int size = context.rows().size();
        int count = (int)
                Math.min(Math.min(MOST_CENTRES, size / 3.0), CENTRES_PER_ROOT * metric.indices() * Math.sqrt(size));
        double[] centres = spreadOut(metric.project(some), metric.indices(), count);
        Curve flat = new RadialBasis(centres, new double[centres.length / metric.indices()], SMOOTHING);
        Fit start = context.base().plus(new IndexTerm(metric.support(), metric.weights(), flat), FIRST_PRIOR);
        return Baselines.SOLVER.withFreedom(FreeParameters.CURVES).until(2, 1).solve(context.rows(), start);
    }

    /** Up to {@code count} rows of a row-major matrix, each as far as can be from those before it. */
    private static double[] spreadOut(double[] points, int width, int count) {
        double[] distances = Dense.filled(points.length / width, Double.POSITIVE_INFINITY);
        DoubleStream.Builder centres = DoubleStream.builder();
        for (int c = 0, next = 0; c < count && distances[next] > 1e-12; c++, next = Dense.largest(distances, 1)[0]) {
            Arrays.stream(points, next * width, (next + 1) * width).forEach(centres);
            for (int i = 0; i < distances.length; i++) {
                double square = 0;
                for (int m = 0; m < width; m++) {
                    square += Math.pow(points[i * width + m] - points[next * width + m], 2);
                }
                distances[i] = Math.min(distances[i], square);
            }
        }
        return centres.build().toArray();
    }
}
