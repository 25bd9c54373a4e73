package io.github.indexfit.internal.spec;

import static io.github.indexfit.internal.spec.ValueType.between;
import static io.github.indexfit.internal.spec.ValueType.choice;
import static io.github.indexfit.internal.spec.ValueType.flag;
import static io.github.indexfit.internal.spec.ValueType.integer;
import static io.github.indexfit.internal.spec.ValueType.number;

import io.github.indexfit.Family;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.spec.ValueType.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of a fit's options. Flags and their help, Spark's params, the refusal of an option that does not apply and
 * the record in a model file all derive from it. An entry gives a type, a default and a help text. Unless it says
 * otherwise, it applies to every model and method, changes the model, and is offered by every front end.
 */
@SuppressWarnings("ImmutableEnumChecker") // an entry is not changed once its constant exists
public enum Option {
    MODEL(new Entry(
            choice(ModelKind.values()),
            "single",
            "One index, several indices, a sparse network, or the most accurate mix of models.")),
    METHOD(new Entry(choice("auto", "paper"), "auto", "paper runs the published algorithm alone.")),
    FAMILY(new Entry(
                    choice(Family.values()),
                    "gaussian",
                    "The kind of response, such as binomial for yes/no or poisson for counts.")
            .method("auto")),
    POWER(new Entry(
            between(1, 2),
            Double.toString(Likelihoods.USUAL_POWER),
            "Tweedie: the power p in Var y = dispersion * mean^p.")),
    QUANTILE(new Entry(between(0, 1), Double.toString(Likelihoods.USUAL_LEVEL), "Quantile: the level, such as 0.9.")),
    LINK(new Entry(
                    ValueType.of(Form.EXPRESSION, "learn", "monotone", "joint"),
                    "",
                    "learn (default), monotone, joint (one function of several indices), a name such as relu (a network's default), "
                            + "abs, square, sigmoid or he3, or an expression in z such as 'z^3-3*z'.")
            .models(ModelKind.SINGLE, ModelKind.MULTI, ModelKind.NETWORK)
            .allowedAnywhere("learn")
            .notRecorded("learn")),
    TERMS(new Entry(integer(1, 1024, "auto"), "auto", "The number of indices or neurons.")
            .models(ModelKind.MULTI, ModelKind.NETWORK)
            .allowedAnywhere("1")),
    KEEP(new Entry(integer(1, Integer.MAX_VALUE, "auto", "all"), "auto", "Network: how many weights survive pruning.")
            .models(ModelKind.NETWORK)
            .otherwise("use --sparse to select features")),
    SPARSE(new Entry(flag(), "false", "Select features.")
            .models(ModelKind.SINGLE, ModelKind.MULTI, ModelKind.NETWORK)
            .method("auto")),
    ROBUST(new Entry(flag(), "false", "Discount outlying responses, and rows with outlying features.").method("auto")),
    SHRINK(new Entry(
                    choice("auto", "none"), "auto", "none leaves the weights unshrunken: with --link z, the plain GLM.")
            .models(ModelKind.SINGLE, ModelKind.MULTI, ModelKind.NETWORK)
            .method("auto")),
    REFERENCE(new Entry(
                    ValueType.of(Form.COLUMNS),
                    "",
                    "COL=LEVEL: the level that a category's effects are measured from. It changes no prediction.")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    CONTIGUOUS(new Entry(
                    flag(), "false", "The rows are a series: folds are runs of rows, and errors allow for dependence.")
            .method("auto")),
    SEED(new Entry(ValueType.of(Form.LONG), "0", "One seed gives one model.")),
    THREADS(new Entry(integer(1, 4096, "all"), "all", "The threads of this process. They do not change the result.")
            .keepsModel()
            .offeredBy(FrontEnd.COMMAND_LINE)),
    DEGREE(new Entry(
                    integer(1, 6, "auto"),
                    "auto",
                    "Paper: the Hermite degree, by default the link's information exponent.")
            .models(ModelKind.SINGLE)
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    START(new Entry(ValueType.of(Form.WEIGHTS, "moments", "random"), "moments", "Paper: where the descent starts.")
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    STEPS(new Entry(integer(0, 10_000_000, "auto"), "auto", "Paper: take exactly this many steps in each descent.")
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    STEP_SIZE(new Entry(number(0, 1e9), "", "Paper: a constant step size, the factor of the gradient.")
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    FRESH_BATCHES(new Entry(flag(), "false", "Paper: take each step on a fresh subset of the rows.")
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    MOMENTUM(new Entry(number(0, 1), "0.5", "Paper: the momentum of heavy-ball descent.")
            .models(ModelKind.NETWORK)
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    PRUNING(new Entry(choice("iterative", "one-shot"), "iterative", "Paper: prune by magnitude in rounds, or at once.")
            .models(ModelKind.NETWORK)
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    REWIND(new Entry(flag(), "false", "Paper: after pruning, retrain from the original weights.")
            .models(ModelKind.NETWORK)
            .method("paper")
            .offeredBy(FrontEnd.COMMAND_LINE)),
    LINEAR(new Entry(ValueType.of(Form.COLUMNS), "", "Columns that enter through a separate linear part, and no index.")
            .models(ModelKind.SINGLE, ModelKind.MULTI, ModelKind.NETWORK)
            .method("auto")),
    SMOOTH(new Entry(
                    ValueType.of(Form.COLUMNS),
                    "",
                    "Numeric columns that each get an additive curve, and enter no index.")
            .models(ModelKind.SINGLE, ModelKind.MULTI, ModelKind.NETWORK)
            .method("auto")),
    TRANSFORM(new Entry(
                    choice("none", "learn"),
                    "",
                    "learn passes each numeric column through a learned curve. The default is none, but learn for auto.")
            .method("auto")
            .allowedAnywhere("none")),
    SHAPE(new Entry(
                    ValueType.of(Form.SHAPE),
                    "",
                    "The numeric columns form this grid, such as 10x8x8, with the last axis fastest. Their weights get a smooth prior.")
            .models(ModelKind.SINGLE, ModelKind.MULTI, ModelKind.NETWORK)
            .method("auto")),
    MISSING(new Entry(choice("refuse", "drop", "impute"), "drop", "What to do with rows that have gaps.")
            .notRecorded("refuse")),
    MASK(new Entry(ValueType.of(Form.MASK), "", "Network: which weights are free.").models(ModelKind.NETWORK));

    /** The front ends that are generated from this table. The Java API's methods are written by hand. */
    public enum FrontEnd {
        /** {@code fit}, {@code cv} and the Spark job. */
        COMMAND_LINE,
        SPARK_STAGE
    }

    private final Entry entry;

    Option(Entry entry) {
        this.entry = entry;
    }

    /** The name in a model file, and on the command line without its dashes. */
    public String key() {
        return Names.word(this);
    }

    public String flagName() {
        return "--" + key();
    }

    public ValueType type() {
        return entry.type;
    }

    /** Empty if the option is absent by default, or if its default depends on the model. */
    public String defaultText() {
        return entry.defaultText;
    }

    /** What the option does. A front end adds the choices and the default in its own notation. */
    public String help() {
        return entry.help;
    }

    public boolean isOfferedBy(FrontEnd frontEnd) {
        return entry.frontEnds.contains(frontEnd);
    }

    /** The models to which it applies. */
    public List<ModelKind> models() {
        return entry.models;
    }

    /** The one value of {@link #METHOD} to which it applies; null for any. */
    public @Nullable String method() {
        return entry.method;
    }

    /** Whether a value other than the default can change the model, and so belongs in its file. */
    public boolean changesModel(String text) {
        return entry.changesModel && !text.equals(entry.notRecorded);
    }

    /** The value in its usual spelling, or an error that lists the choices. */
    public Object check(Object value) {
        return entry.type.check(flagName(), value);
    }

    boolean isAllowedAnywhere(String text) {
        return text.equals(entry.allowedAnywhere);
    }

    @Nullable
    String otherwise() {
        return entry.otherwise;
    }

    /** One row of the table, while it is being written. */
    private static final class Entry {
        private final ValueType type;
        private final String defaultText;
        private final String help;
        private List<ModelKind> models = List.of(ModelKind.values());
        private List<FrontEnd> frontEnds = List.of(FrontEnd.values());
        private boolean changesModel = true;
        private @Nullable String method;

        private @Nullable String notRecorded;
        private @Nullable String allowedAnywhere;
        private @Nullable String otherwise;

        Entry(ValueType type, String defaultText, String help) {
            this.type = type;
            this.defaultText = defaultText;
            this.help = help;
        }

        /** It is refused for any other model. */
        Entry models(ModelKind... only) {
            models = List.of(only);
            return this;
        }

        /** It is refused for the other method. */
        Entry method(String only) {
            method = only;
            return this;
        }

        /** A value that is never refused, since the other models behave that way already. */
        Entry allowedAnywhere(String text) {
            allowedAnywhere = text;
            return this;
        }

        /** What a refusal suggests besides choosing another model. */
        Entry otherwise(String remedy) {
            otherwise = remedy;
            return this;
        }

        /** No value changes the model. */
        Entry keepsModel() {
            changesModel = false;
            return this;
        }

        /** A value that gives the same model as the default, or an error. */
        Entry notRecorded(String text) {
            notRecorded = text;
            return this;
        }

        /** With no argument, only Java can set it. */
        Entry offeredBy(FrontEnd... only) {
            frontEnds = List.of(only);
            return this;
        }
    }
}
