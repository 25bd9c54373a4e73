package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.phase.PhaseOperator;
import io.github.indexfit.internal.phase.SignalEstimate;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What {@code indexfit phase} prints. */
public final class PhaseSummary {
    private static final int MOST_LISTED = 10;

    private PhaseSummary() {}

    public static JsonObject json(PhaseOperator operator, List<SignalEstimate> estimates) {
        List<JsonObject> signals = estimates.stream()
                .map(estimate -> new JsonObject()
                        .put("recovered", estimate.recovered())
                        .put("residual", estimate.residual())
                        .put("noise", estimate.noise())
                        .put("error", estimate.error()))
                .toList();
        return new JsonObject()
                .put("rows", operator.rows())
                .put("unknowns", operator.columns())
                .put("complex", operator.parts() == 2)
                .put("signals", signals)
                .put("warnings", warnings(operator, estimates));
    }

    /** Of many signals, those with the largest errors are listed. */
    public static List<String> text(PhaseOperator operator, List<SignalEstimate> estimates) {
        List<String> lines = new ArrayList<>();
        lines.add("Recovered "
                + estimates.stream().filter(SignalEstimate::recovered).count() + " of "
                + CellWords.count(estimates.size(), operator.parts() == 2 ? "complex signal" : "real signal")
                + " of shape " + NumberArray.text(operator.signalShape()) + ", from "
                + Figures.fixed((double) operator.rows() / operator.columns(), 2) + " magnitudes an entry.");
        lines.add("");
        TextTable table = new TextTable().row("signal", "recovered", "residual", "noise", "error");
        double[] errors = estimates.stream().mapToDouble(SignalEstimate::error).toArray();
        Arrays.stream(Dense.largest(errors, MOST_LISTED)).sorted().forEach(k -> {
            SignalEstimate estimate = estimates.get(k);
            table.row(
                    Integer.toString(k),
                    estimate.recovered() ? "yes" : "no",
                    Figures.of(estimate.residual(), 2),
                    Figures.of(estimate.noise(), 2),
                    Figures.of(estimate.error(), 2));
        });
        lines.addAll(table.lines());
        lines.addAll(Prose.rest(estimates.size() - MOST_LISTED, "with no larger errors"));
        lines.add("");
        lines.add("The residual and the noise are relative to the magnitudes. The error is the relative error of the");
        lines.add("signal that such noise would cause.");
        lines.addAll(Prose.warnings(warnings(operator, estimates)));
        return lines;
    }

    private static List<String> warnings(PhaseOperator operator, List<SignalEstimate> estimates) {
        String ambiguity = operator.ambiguity();
        long missed =
                estimates.stream().filter(estimate -> !estimate.recovered()).count();
        if (ambiguity != null) {
            return List.of("No signal can be confirmed. " + ambiguity);
        }
        return missed == 0
                ? List.of()
                : List.of(CellWords.count(missed, "signal") + " may be wrong: the residual does not bound the relative"
                        + " error below " + PhaseOperator.LARGEST_ERROR
                        + ". Measure more, or with less noise. Check too"
                        + " that the rows are in the operator's order, and that intensities have --squared.");
    }
}
