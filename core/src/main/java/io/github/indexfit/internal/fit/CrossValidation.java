package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Runs;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Progress;
import io.github.indexfit.internal.spec.ResponseRoles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** K-fold scores of an estimator and of a linear model. Everything is learned inside the fold, fills for gaps too. */
public final class CrossValidation {
    private CrossValidation() {}

    /**
     * Scores on each fold, and on all folds' predictions together.
     *
     * @param warnings those of the fits, each with the number of folds that gave it
     */
    public record Result(
            List<Scores> folds,
            List<Scores> linearFolds,
            Scores pooled,
            Scores linearPooled,
            List<String> warnings,
            List<String> outputNames) {}

    /** The checked options of each fold's fit. For a published method, {@link Option#CONTIGUOUS} only cuts the folds. */
    public static FitOptions ofFolds(FitOptions asked) {
        return (asked.paper() ? asked.with(Option.CONTIGUOUS, false) : asked).checked();
    }

    public static Result run(Rows source, Schema named, FitOptions asked, int count) {
        FitOptions forRows = asked.forRowsOf(named);
        boolean contiguous = forRows.is(Option.CONTIGUOUS);
        FitOptions options = ofFolds(forRows);
        ColumnStatistics survey = ColumnStatistics.of(source, options.family());
        Schema schema = ResponseRoles.withClasses(named, options.family(), survey.greatestLabel());
        Preconditions.check(survey, schema, options);
        FitRows given = new FitRows(FitRows.present(source, survey), survey, List.of());
        // With runs or groups, the fits themselves tell of any copies that those leave apart.
        given = contiguous || survey.grouped() ? given : given.withCopiesGrouped(options);
        Rows rows = given.rows();
        Folds folds = Folds.of(rows, given.survey(), count, contiguous, options.seed());
        List<Scores> scores = new ArrayList<>();
        List<Scores> linearScores = new ArrayList<>();
        MetricSums pooled = new MetricSums();
        MetricSums linearPooled = new MetricSums();
        Map<String, Integer> warned = new LinkedHashMap<>();
        for (int fold = 0; fold < count; fold++) {
            int done = fold;
            Progress progress = (stage, fraction) ->
                    options.progress().report("fold " + (done + 1) + ": " + stage, (done + fraction) / count);
            Rows train = folds.part(rows, fold, false);
            if (options.paper()) {
                train = new MappedRows(train, train.count(), train.width(), Block::withoutGroups);
            }
            Rows test = folds.part(rows, fold, true);
            FittedModel model = fitFold(train, schema, options.withProgress(progress), fold);
            MetricSums tally = Scoring.tally(model, test);
            MetricSums linear = LinearModel.score(contiguous ? Runs.asGroups(train) : train, test, schema, options);
            scores.add(tally.scores(1));
            linearScores.add(linear.scores(1));
            pooled.merge(tally);
            linearPooled.merge(linear);
            model.summary().warnings().forEach(warning -> warned.merge(warning, 1, Integer::sum));
        }
        List<String> warnings = new ArrayList<>(given.notes());
        warned.forEach((warning, times) -> warnings.add("In " + times + " of " + count + " folds: " + warning));
        return new Result(
                scores, linearScores, pooled.scores(1), linearPooled.scores(1), warnings, schema.outputNames());
    }

    private static FittedModel fitFold(Rows train, Schema schema, FitOptions options, int fold) {
        try {
            return Estimators.fit(train, schema, options);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("Fitting without fold " + (fold + 1) + ": " + e.getMessage());
        }
    }
}
