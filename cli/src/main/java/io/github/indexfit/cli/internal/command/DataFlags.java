package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.ProgressBar;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.lag.LaggedTable;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.io.internal.table.Tables;
import java.util.List;
import java.util.function.Supplier;

/** The flags that say how a table is read. */
public final class DataFlags {
    static final String DATA_HELP =
            "A table: delimited text (also .gz, or - for standard input), xlsx, Parquet, npy, ARFF or LIBSVM.";
    static final String MODEL_HELP = "A model file, written by indexfit fit -o.";

    private DataFlags() {}

    public static void declareGapMarks(Syntax syntax) {
        syntax.names("--na", "The marks of a gap, in place of NA, ? and the like. An empty cell is always one.");
    }

    public static void declareRoles(Syntax syntax) {
        syntax.option(
                        "--target",
                        "COL",
                        "The response, or several numeric ones with commas between. Default: the last column.")
                .names("--features", "The features. Default: all columns with no other role.")
                .names("--ignore", "Columns to leave out.")
                .names("--categorical", "Columns of numbers that are codes. Text is categorical anyway.")
                .option("--weights", "COL", "Row weights, none negative. A row of weight 0 is as if absent.")
                .option("--counts", "COL", "Each row stands for this many equal rows.")
                .option(
                        "--trials",
                        "COL",
                        "Binomial: the target is successes, or a proportion, out of this many trials.")
                .option("--offset", "COL", "A known term of the linear predictor, such as log exposure.")
                .option("--group", "COL", "Rows that depend on each other: splits keep a group together.");
    }

    /** For the commands that read a series on this machine. */
    static void declareLags(Syntax syntax) {
        syntax.names(
                "--lags",
                "COL=N: the column enters as its value now and in the N-1 rows before; the target, from 1 to N rows before. A plain N is for all other numeric columns.");
    }

    /** The flags of every command that reads a table. */
    public static void declareFormat(Syntax syntax) {
        syntax.option("--delimiter", "MARK", "comma, semicolon, tab, pipe, space or a character. Default: detected.")
                .option("--decimal", "MARK", "point or comma. Default: detected.")
                .option("--encoding", "NAME", "Such as UTF-8, UTF-16 or windows-1252. Default: detected.")
                .option("--header", "yes|no", "Whether the first row holds names. Default: detected.")
                .option("--skip", "N", "The lines above the table. Default: detected.")
                .option("--sheet", "NAME|N", "The sheet of an xlsx file.");
        declareGapMarks(syntax);
    }

    /** The flags of a command that reads a table for a saved model. */
    static void declareForModel(Syntax syntax) {
        FitFlags.declare(syntax, Option.THREADS);
        declareFormat(syntax);
    }

    /** The same for labelled rows, which may be dropped. */
    static void declareForScoring(Syntax syntax) {
        syntax.option("--missing", "RULE", "Rows with gaps that the model cannot fill: refuse or drop (default).");
        declareForModel(syntax);
    }

    public static ReadOptions parse(Arguments arguments, FitOptions fit) {
        ReadOptions options = ReadOptions.defaults()
                .withFeatures(arguments.names("--features"))
                .withIgnore(arguments.names("--ignore"))
                .withCategorical(arguments.names("--categorical"))
                .withFamily(fit.family())
                .withThreads(fit.threads());
        for (ReadOption option : ReadOption.values()) {
            options = options.with(option, arguments.text(option.flag()));
        }
        return arguments.has("--na") ? options.withGapMarks(arguments.list("--na")) : options;
    }

    /** For a saved model, which brings the roles of columns with it. */
    static ReadOptions parse(Arguments arguments, FittedModel model) {
        ReadOptions options = parse(arguments, FitFlags.parse(arguments)).withFamily(model.family());
        if (options.imputes() && model.fills() == null) {
            throw new InvalidInputException("--missing impute: this model has no values to fill gaps with. "
                    + "Fit it with --missing impute, or use drop or refuse here.");
        }
        return options;
    }

    /** The options for a table whose reader may have chosen to impute. */
    public static FitOptions imputing(FitOptions options, boolean imputes) {
        return imputes ? options.with(Option.MISSING, "impute") : options;
    }

    /** Labelled rows in a saved model's layout, under the command's flags. */
    public static Table read(String source, FittedModel model, Arguments arguments, Terminal terminal) {
        return read(source, model, parse(arguments, model), terminal);
    }

    /** Labelled rows for a new fit. The reader's notes are printed. */
    static Table read(String source, ReadOptions options, List<String> lags, Terminal terminal) {
        return read(() -> lags.isEmpty() ? Tables.read(source, options) : lagged(source, options, lags), terminal);
    }

    private static Table lagged(String source, ReadOptions options, List<String> lags) {
        try (Table series = Tables.read(source, options)) {
            return LaggedTable.of(series, Lags.of(series.schema(), lags));
        }
    }

    /** Labelled rows in a saved model's layout. The reader's notes are printed. */
    static Table read(String source, FittedModel model, ReadOptions options, Terminal terminal) {
        return read(() -> Tables.read(source, model.schema(), model.fills() != null, options), terminal);
    }

    private static Table read(Supplier<Table> reader, Terminal terminal) {
        Table table;
        try (ProgressBar bar = terminal.progress()) {
            bar.report("reading", 0);
            table = reader.get();
        }
        terminal.notes(table.notes());
        return table;
    }
}
