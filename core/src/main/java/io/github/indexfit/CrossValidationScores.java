package io.github.indexfit;

import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.CrossValidation;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.MonotoneProgress;
import io.github.indexfit.internal.spec.Option;
import java.util.List;

/**
 * How well an estimator, and a linear model beside it, predict each fold from the others. The folds depend on the samples
 * and the seed alone, so two estimators can be compared fold by fold. Immutable.
 */
public final class CrossValidationScores {
    private final CrossValidation.Result result;

    private CrossValidationScores(CrossValidation.Result result) {
        this.result = result;
    }

    static CrossValidationScores of(Samples samples, FitOptions options, int folds) {
        Table table = samples.table();
        FitOptions filling = table.imputes() ? options.with(Option.MISSING, "impute") : options;
        return new CrossValidationScores(CrossValidation.run(
                table.rows(Workers.of(options.threads())),
                table.schema(),
                filling.withProgress(new MonotoneProgress(options.progress())),
                folds));
    }

    /** {@return the scores of all folds' predictions together} */
    public Metrics pooled() {
        return new Metrics(result.pooled());
    }

    /** {@return the scores on each fold} */
    public List<Metrics> folds() {
        return result.folds().stream().map(Metrics::new).toList();
    }

    /** {@return the linear model's scores on all folds together} */
    public Metrics linearPooled() {
        return new Metrics(result.linearPooled());
    }

    /** {@return the linear model's scores on each fold} */
    public List<Metrics> linearFolds() {
        return result.linearFolds().stream().map(Metrics::new).toList();
    }

    /** {@return the warnings about the rows, and those of the fits with the number of folds that gave each} */
    public List<String> warnings() {
        return List.copyOf(result.warnings());
    }

    @Override
    public String toString() {
        return "CrossValidationScores[" + result.folds().size() + " folds, " + pooled() + "]";
    }
}
