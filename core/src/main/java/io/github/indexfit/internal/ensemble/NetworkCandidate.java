package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The wide network, stopped at the step where it did best on the validation rows. */
final class NetworkCandidate {
    /** The steps are this many times the root of the rows. */
    private static final double STEPS_PER_ROOT = 25;

    private static final int CHECKS = 16;

    /** Enough validation rows to tell one check from the next. */
    private static final int CHECKED_ROWS = 4000;

    private NetworkCandidate() {}

    static Candidate of(Problem problem, Inputs inputs, List<Problem.Split> splits, NetworkSettings settings) {
        Loss loss = problem.loss();
        long seed = RowHash.of(problem.options().seed(), settings.title().hashCode());
        int steps = (int) (STEPS_PER_ROOT * Math.sqrt(problem.all().size()));
        Workers workers = problem.all().workers();
        List<WideNetwork> networks = workers.map(
                splits.size(),
                s -> new WideNetwork(inputs, splits.get(s).fitting(), loss, settings, steps, RowHash.of(seed, s)));
        List<Problem.Split> checked = splits.stream()
                .map(split -> new Problem.Split(split.fitting(), split.scoring().atMost(CHECKED_ROWS)))
                .toList();
        List<Predictor> best = List.of();
        double least = Double.POSITIVE_INFINITY;
        int stop = 0;
        for (int check = 1; check <= CHECKS && check * steps / CHECKS <= stop + steps / 4; check++) {
            int step = check * steps / CHECKS;
            List<Predictor> models = workers.map(splits.size(), s -> {
                networks.get(s).trainTo(step);
                return networks.get(s).predictor();
            });
            double total = Stacking.total(checked, models, loss);
            if (total < least || best.isEmpty()) {
                least = total;
                best = models;
                stop = step;
            }
        }
        int chosen = stop;
        NavigableMap<Integer, Predictor> known = new TreeMap<>();
        return new Candidate(settings.title(), best, rows -> {
            // The kernel asks for this network too, from another thread.
            synchronized (known) {
                known.computeIfAbsent(rows.size(), size -> {
                    double growth =
                            Math.sqrt((double) size / splits.get(0).fitting().size());
                    WideNetwork network = new WideNetwork(
                            inputs, rows, loss, settings, (int) (growth * steps), RowHash.of(seed, size));
                    network.trainTo((int) (growth * chosen));
                    return network.predictor();
                });
                // A network of fewer of these rows errs in other ways, so it joins the mean at no cost.
                List<Predictor> seen =
                        known.headMap(rows.size(), true).values().stream().toList();
                return Stacking.mean(seen, Dense.filled(seen.size(), 1.0 / seen.size()));
            }
        });
    }
}
