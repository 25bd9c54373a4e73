package io.github.indexfit.benchmarks;

import io.github.indexfit.ColumnImportance;
import io.github.indexfit.Effect;
import io.github.indexfit.FitSummary;
import io.github.indexfit.internal.spec.Names;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/**
 * How often 95% intervals hold the planted effects, and how the tests of idle columns are distributed: {@code
 * EffectCoverage [TABLES [KIND...]]}, with the kinds of {@link PlantedEffects.Kind}.
 */
public final class EffectCoverage {
    private EffectCoverage() {}

    public static void main(String[] args) {
        int tables = args.length > 0 ? Integer.parseInt(args[0]) : 200;
        List<String> only = List.of(args).subList(Math.min(1, args.length), args.length);
        System.out.printf(
                "%-14s %8s %8s %8s %8s %9s %8s %8s%n",
                "table", "effects", "numbers", "levels", "idle", "no error", "p<0.05", "p<0.5");
        for (PlantedEffects.Kind kind : PlantedEffects.Kind.values()) {
            if (only.isEmpty() || only.contains(Names.word(kind))) {
                measure(kind, tables);
            }
        }
    }

    private static void measure(PlantedEffects.Kind kind, int tables) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        DoubleSummaryStatistics numbers = new DoubleSummaryStatistics();
        DoubleSummaryStatistics levels = new DoubleSummaryStatistics();
        DoubleSummaryStatistics idle = new DoubleSummaryStatistics();
        DoubleSummaryStatistics unknown = new DoubleSummaryStatistics();
        DoubleSummaryStatistics small = new DoubleSummaryStatistics();
        DoubleSummaryStatistics lowerHalf = new DoubleSummaryStatistics();
        for (int seed = 0; seed < tables; seed++) {
            PlantedEffects table = new PlantedEffects(kind, seed);
            FitSummary summary = table.fit().summary();
            for (Effect effect : summary.effects()) {
                add(unknown, Double.isNaN(effect.standardError()));
                if (!Double.isNaN(effect.standardError())) {
                    double[] ends = effect.interval(0.95);
                    double truth = table.truth(effect);
                    boolean held = ends[0] <= truth && truth <= ends[1];
                    add(all, held);
                    add(
                            PlantedEffects.isIdle(effect.column())
                                    ? idle
                                    : effect.level().isPresent() ? levels : numbers,
                            held);
                }
            }
            for (ColumnImportance column : summary.columns()) {
                if (PlantedEffects.isIdle(column.column()) && !Double.isNaN(column.pValue())) {
                    add(small, column.pValue() < 0.05);
                    add(lowerHalf, column.pValue() < 0.5);
                }
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-14s %8.1f %8.1f %8.1f %8.1f %9.1f %8.1f %8.1f%n",
                Names.word(kind),
                all.getAverage(),
                numbers.getAverage(),
                levels.getAverage(),
                idle.getAverage(),
                unknown.getAverage(),
                small.getAverage(),
                lowerHalf.getAverage());
    }

    private static void add(DoubleSummaryStatistics percentage, boolean counts) {
        percentage.accept(counts ? 100 : 0);
    }
}
