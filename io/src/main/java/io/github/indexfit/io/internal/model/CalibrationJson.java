package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.LocalQuantiles;
import io.github.indexfit.internal.model.LocalSpread;
import io.github.indexfit.internal.model.OutcomeCutoffs;
import io.github.indexfit.internal.model.OutputCalibrations;
import io.github.indexfit.internal.model.Polyline;
import io.github.indexfit.internal.model.QuantileTable;
import io.github.indexfit.internal.model.SymmetricScores;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The calibration of prediction intervals in a model file. Its keys tell which kind it is. */
final class CalibrationJson {
    private CalibrationJson() {}

    static JsonObject write(Calibration calibration) {
        if (calibration instanceof OutputCalibrations outputs) {
            return new JsonObject()
                    .put(
                            "responses",
                            outputs.each().stream().map(CalibrationJson::write).toList());
        }
        if (calibration instanceof LocalQuantiles local) {
            return write(local);
        }
        if (calibration instanceof OutcomeCutoffs cutoffs) {
            return new JsonObject()
                    .put("count", cutoffs.count())
                    .put("levels", cutoffs.levels())
                    .put("cutoffs", new JsonObject().put("no", cutoffs.no()).put("yes", cutoffs.yes()));
        }
        SymmetricScores symmetric = (SymmetricScores) calibration;
        return new JsonObject().put("count", symmetric.count()).put("scores", symmetric.scores());
    }

    private static JsonObject write(LocalQuantiles local) {
        List<JsonObject> drivers = new ArrayList<>();
        for (LocalSpread.Driver driver : local.spread().drivers()) {
            drivers.add(write(driver.curve()).put("support", driver.support()).put("weights", driver.weights()));
        }
        QuantileTable table = local.quantiles();
        return new JsonObject()
                .put("count", local.count())
                .put("levels", table.levels())
                .put("whole", local.whole())
                .putPresent("least", Double.isFinite(local.least()) ? local.least() : null)
                .putPresent("greatest", Double.isFinite(local.greatest()) ? local.greatest() : null)
                .put("spread", write(local.spread().byPredictor()))
                .put("drivers", drivers)
                .put(
                        "quantiles",
                        new JsonObject()
                                .put("knots", table.knots())
                                .put("lower", table.lower())
                                .put("upper", table.upper()));
    }

    private static JsonObject write(Polyline curve) {
        return new JsonObject().put("knots", curve.knots()).put("logs", curve.values());
    }

    /** The width is the number of features, gap indicators included. */
    static Calibration read(JsonMembers calibration, int width) {
        if (calibration.has("responses")) {
            return new OutputCalibrations(calibration.objects("responses").stream()
                    .map(each -> read(each, width))
                    .toList());
        }
        long count = calibration.count("count");
        if (calibration.has("quantiles")) {
            return local(calibration, count, width);
        }
        if (calibration.has("cutoffs")) {
            double[] levels = levels(calibration);
            JsonMembers cutoffs = calibration.object("cutoffs");
            return new OutcomeCutoffs(
                    count, levels, cutoffs.numbers("no", levels.length), cutoffs.numbers("yes", levels.length));
        }
        double[] scores = calibration.figures("scores");
        calibration.require(
                scores.length <= count && (scores.length > 0 || count == 0) && (double) count * scores.length < 0x1p62,
                "scores",
                "a list of 1 to \"count\" numbers");
        return new SymmetricScores(count, scores);
    }

    private static LocalQuantiles local(JsonMembers calibration, long count, int width) {
        List<LocalSpread.Driver> drivers = new ArrayList<>();
        for (JsonMembers driver : calibration.objects("drivers")) {
            int[] support = support(driver, width);
            drivers.add(new LocalSpread.Driver(support, driver.numbers("weights", support.length), curve(driver)));
        }
        double least = calibration.has("least") ? calibration.number("least") : Double.NEGATIVE_INFINITY;
        double greatest = calibration.has("greatest") ? calibration.number("greatest") : Double.POSITIVE_INFINITY;
        calibration.require(least <= greatest, "greatest", "no less than \"least\"");
        return new LocalQuantiles(
                count,
                new LocalSpread(curve(calibration.object("spread")), List.copyOf(drivers)),
                table(calibration.object("quantiles"), levels(calibration)),
                calibration.truth("whole"),
                least,
                greatest);
    }

    private static QuantileTable table(JsonMembers quantiles, double[] levels) {
        double[] knots = knots(quantiles);
        int size = (int) Math.min(Integer.MAX_VALUE, (long) levels.length * knots.length);
        double[] lower = quantiles.numbers("lower", size);
        double[] upper = quantiles.numbers("upper", size);
        quantiles.require(Arrays.stream(lower).allMatch(end -> end <= 0), "lower", "a list of numbers of at most 0");
        quantiles.require(Arrays.stream(upper).allMatch(end -> end >= 0), "upper", "a list of numbers of at least 0");
        return new QuantileTable(levels, knots, lower, upper);
    }

    private static Polyline curve(JsonMembers curve) {
        double[] knots = knots(curve);
        return new Polyline(knots, curve.numbers("logs", knots.length));
    }

    private static double[] knots(JsonMembers owner) {
        double[] knots = owner.numbers("knots");
        owner.require(knots.length > 0 && rises(knots, false), "knots", "one or more numbers that never decrease");
        return knots;
    }

    private static double[] levels(JsonMembers calibration) {
        double[] levels = calibration.numbers("levels");
        calibration.require(
                levels.length > 0 && rises(levels, true) && levels[0] > 0 && levels[levels.length - 1] < 1,
                "levels",
                "one or more increasing numbers between 0 and 1");
        return levels;
    }

    private static int[] support(JsonMembers driver, int width) {
        double[] positions = driver.numbers("support");
        driver.require(
                rises(positions, true) && Arrays.stream(positions).allMatch(k -> k >= 0 && k < width && k == (int) k),
                "support",
                "a list of increasing positions of features, counted from 0");
        return Arrays.stream(positions).mapToInt(k -> (int) k).toArray();
    }

    private static boolean rises(double[] values, boolean strictly) {
        for (int k = 1; k < values.length; k++) {
            if (strictly ? values[k] <= values[k - 1] : values[k] < values[k - 1]) {
                return false;
            }
        }
        return true;
    }
}
