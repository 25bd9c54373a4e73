package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

final class ColumnWarnings {
    private static final int ENOUGH_GROUPS = 30;
    private static final double LOOSE_ERROR = 0.5;
    private boolean warnedOfErrors;
    private final Preparation prepared;
    private final Schema schema;
    private final List<String> warnings = new ArrayList<>();

    ColumnWarnings(Preparation prepared, Schema schema) {
        this.prepared = prepared;
        this.schema = schema;
    }

    List<String> list() {
        return warnings;
    }

    void addAll(List<String> more) {
        warnings.addAll(more);
    }

    void aboutColumns(boolean[] collinear) {
        List<String> constant = names(k -> prepared.units().scale()[k] == 0);
        if (!constant.isEmpty()) {
            warnings.add("Constant features get a weight of 0: " + Names.list(constant) + ".");
        }
        List<String> determined = names(k -> collinear[k]);
        if (!determined.isEmpty()) {
            warnings.add("These features are collinear, so their separate weights are arbitrary and have no standard "
                    + "errors: " + Names.list(determined)
                    + ". Predictions are not affected. Leave one out with --ignore.");
        }
    }

    private List<String> names(IntPredicate chosen) {
        List<String> all = schema.featureNames();
        List<String> names = new ArrayList<>();
        for (int k = 0; k < all.size(); k++) {
            if (chosen.test(k)) {
                names.add(all.get(k));
            }
        }
        return names;
    }

    /** Names the features whose weight, in a vector of length 1, could be anything. */
    void aboutErrors(IndexTerm term, double[] errors) {
        double[] dense = term.withWeights(errors).dense(prepared.survey().width());
        List<String> loose = names(k -> dense[k] > LOOSE_ERROR);
        if (!loose.isEmpty() && !warnedOfErrors) {
            warnedOfErrors = true;
            warnings.add(
                    "The data hardly determines the weights of " + Names.list(loose) + ". Weights are scaled "
                            + "together, so the others' errors grow too. Merge rare levels, put features in like units, or use fewer terms.");
        }
    }

    void aboutGroups(int groups) {
        if (groups < 2) {
            warnings.add("All rows are in one group, so there are no standard errors. Check --group.");
        } else if (groups < ENOUGH_GROUPS) {
            warnings.add("There are only " + groups + " groups, so the clustered standard errors may be too small.");
        }
    }
}
