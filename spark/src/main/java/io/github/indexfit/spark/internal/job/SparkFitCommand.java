package io.github.indexfit.spark.internal.job;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.command.DataFlags;
import io.github.indexfit.cli.internal.command.FitFlags;
import io.github.indexfit.cli.internal.command.FitOutputs;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Failures;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.report.internal.ReportPage;
import io.github.indexfit.report.internal.page.LabelText;
import io.github.indexfit.spark.internal.ml.ClusterFiles;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;

/** {@code indexfit fit}, with Spark as the source of rows. The session starts only after the options are checked. */
public record SparkFitCommand(Supplier<SparkSession> session) implements Command {
    private static final String PROGRAM = "spark-submit indexfit-spark.jar";

    /** Runs the job, and returns its exit status. */
    public int execute(List<String> args, Terminal terminal) {
        try {
            new Syntax(PROGRAM, PROGRAM, "The job", "Fit a model on Spark").run(this, args, terminal);
            return 0;
        } catch (Exception failure) { // Spark's exceptions are checked, but Scala does not declare them.
            return Failures.report(explained(failure), terminal);
        }
    }

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter(
                "DATA", "Parquet or CSV: a file, a folder or a pattern, on any file system that Spark reaches.");
        FitOutputs.declare(syntax);
        DataFlags.declareRoles(syntax);
        FitFlags.declare(syntax);
        DataFlags.declareGapMarks(syntax);
        syntax.option("--delimiter", "MARK", "CSV: comma, semicolon, tab, pipe or a character. Default: detected.")
                .option("--decimal", "MARK", "Of numbers that are stored as text: point or comma.")
                .option("--encoding", "NAME", "CSV: UTF-8 (default) or ISO-8859-1.")
                .option("--header", "yes|no", "CSV: whether each file starts with names. Default: detected.")
                .example("hdfs:///trips --target minutes -o model.json");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        String source = arguments.parameter(0);
        String modelFile = arguments.text("-o");
        String reportFile = arguments.text("--report");
        FitOptions options = FitFlags.parse(arguments);
        ReadOptions reading = DataFlags.parse(arguments, options);
        SparkSession spark = session.get();
        ClusterFiles files = new ClusterFiles(spark);
        List<String> inputs = new ArrayList<>(SourceFiles.list(spark, source));
        Path mask = arguments.path("--mask");
        if (mask != null) {
            inputs.add(mask.toUri().toString());
        }
        checkOutputs(
                files,
                inputs,
                Stream.of(modelFile, reportFile).filter(Objects::nonNull).toList());

        long started = System.nanoTime();
        try (CachedTable table = CachedTable.read(spark, source, reading)) {
            terminal.notes(table.notes());
            long read = System.nanoTime();
            FittedModel model = FitOutputs.warned(
                    Estimators.fit(table.rows(), table.schema(), DataFlags.imputing(options, table.imputes())),
                    table.notes());
            long fitted = System.nanoTime();
            // The page is made before any file is replaced.
            String page = reportFile == null
                    ? ""
                    : ReportPage.render(
                            model,
                            table.rows(),
                            "A model of " + model.schema().target().name());
            if (modelFile != null) {
                files.write(modelFile, ModelJson.write(model));
            }
            if (reportFile != null) {
                files.write(reportFile, page);
            }
            FitOutputs.print(Bridge.wrap(model), table.notes(), read - started, fitted - read, arguments, terminal);
        }
    }

    private static void checkOutputs(ClusterFiles files, List<String> inputs, List<String> outputs) {
        Set<String> taken = new HashSet<>();
        inputs.forEach(input -> taken.add(files.identity(URI.create(input))));
        for (String output : outputs) {
            files.checkWritable(output);
            if (!taken.add(files.identity(files.locate(output)))) {
                throw new InvalidInputException(
                        "Cannot write " + output + ": this job also reads or writes that file. Choose another name.");
            }
        }
    }

    /** Finds an error in the user's files among the exceptions that Spark wraps around it; else returns the failure. */
    private static Throwable explained(Throwable failure) {
        Throwable explained = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InvalidInputException) {
                return cause;
            }
            if (cause instanceof SparkThrowable fault && isAboutFiles(String.valueOf(fault.getCondition()))) {
                String line =
                        String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
                explained = new InvalidInputException("Spark cannot read the table: " + LabelText.shorten(line, 500)
                        + " Check the path, and that every file and row has the same columns.");
            }
        }
        return explained;
    }

    private static boolean isAboutFiles(String condition) {
        return Stream.of(
                        "PATH_NOT_FOUND",
                        "FAILED_READ_FILE",
                        "MALFORMED_",
                        "UNABLE_TO_INFER",
                        "CANNOT_READ_FILE",
                        "INVALID_PARAMETER_VALUE")
                .anyMatch(condition::startsWith);
    }
}
