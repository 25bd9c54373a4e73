package io.github.indexfit.cli.internal.command;

import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Trace;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.CsvWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The iterates of a published algorithm as CSV, a line each, written as they come. */
final class TraceFile implements Trace {
    private final CsvWriter csv;
    private final List<String> features;
    private final boolean numbered;
    private int run;

    /** With {@code numbered} terms, a weight's column is named like 2:x7. */
    private TraceFile(CsvWriter csv, List<String> features, boolean numbered) {
        this.csv = csv;
        this.features = features;
        this.numbered = numbered;
    }

    /** Runs a fit, with its trace going to the file if there is one. A fit that fails leaves no file. */
    static FittedModel around(
            @Nullable Path file, Schema schema, FitOptions options, Function<FitOptions, FittedModel> fit) {
        if (file == null) {
            return fit.apply(options);
        }
        List<FittedModel> fitted = new ArrayList<>();
        AtomicFile.write(file, out -> {
            CsvWriter csv = new CsvWriter(out);
            fitted.add(fit.apply(options.withTrace(
                    new TraceFile(csv, schema.featureNames(), !options.kind().hasOneIndex()))));
            csv.flush();
        });
        return fitted.get(0);
    }

    @Override
    public void visit(String stage, int step, double loss, double[][] weights) {
        if (run == 0) {
            csv.text("run").text("stage").text("step").text("loss");
            for (int term = 1; term <= weights.length; term++) {
                for (String feature : features) {
                    csv.text(numbered ? term + ":" + feature : feature);
                }
            }
            csv.endRow();
        }
        run += step == 0 ? 1 : 0;
        csv.text(Integer.toString(run)).text(stage).text(Integer.toString(step)).number(loss);
        Arrays.stream(weights).flatMapToDouble(Arrays::stream).forEach(csv::number);
        csv.endRow();
    }
}
