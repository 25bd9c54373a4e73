package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.lab.internal.experiment.Settings.Choice;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.simulate.Choices;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The experiments, in the order of the page. */
public enum Experiment {
    ROWS_VS_FEATURES(Choice.LINK, Choice.FEATURES, Choice.ROWS, Choice.METHODS),
    ERROR_VS_ROWS(Choice.LINK, Choice.FEATURES, Choice.ROWS),
    ADVERSARIES(Choice.LINK, Choice.FEATURES, Choice.ROWS, Choice.METHODS),
    TRACE_ATTACK(Choice.LINK, Choice.FEATURES, Choice.ROWS, Choice.METHODS),
    METHODS(Choice.LINK, Choice.FEATURES, Choice.ROWS, Choice.METHODS),
    HEAVY_BALL(Choice.FEATURES, Choice.ROWS),
    PHASE_DIAGRAM(Choice.FEATURES, Choice.ROWS),
    WEIGHT_ERROR(Choice.FEATURES, Choice.ROWS),
    LANDSCAPE(Choice.FEATURES, Choice.ROWS),
    PRUNING(Choice.FEATURES, Choice.ROWS),
    PHASE_TRANSITION(Choice.FEATURES);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<Choice> choices;

    Experiment(Choice... choices) {
        this.choices = Set.of(choices);
    }

    public String word() {
        return Names.word(this);
    }

    /** The experiment with that name, or with that number from 1. */
    public static Experiment named(String typed) {
        for (Experiment experiment : values()) {
            if (typed.equals(Integer.toString(experiment.number()))) {
                return experiment;
            }
        }
        return Choices.parse(typed, values(), "The experiment");
    }

    public int number() {
        return List.of(values()).indexOf(this) + 1;
    }

    /** Checks the settings at once, and returns the work. */
    Supplier<Findings> prepare(Settings settings) {
        for (Choice choice : Choice.values()) {
            if (settings.has(choice) && !choices.contains(choice)) {
                throw new InvalidInputException("--" + Names.word(choice) + " does not apply to it. Leave that out.");
            }
        }
        return switch (this) {
            case ROWS_VS_FEATURES -> new RowsAgainstFeatures(settings)::run;
            case ERROR_VS_ROWS -> new ErrorAgainstRows(settings)::run;
            case ADVERSARIES -> new AdversarialNoise(settings)::run;
            case TRACE_ATTACK -> new TraceAttack(settings)::run;
            case METHODS -> new MethodTable(settings)::run;
            case HEAVY_BALL -> new HeavyBallRates(settings)::run;
            case PHASE_DIAGRAM -> new PhaseDiagram(settings)::run;
            case WEIGHT_ERROR -> new WeightError(settings)::run;
            case LANDSCAPE -> new Landscape(settings)::run;
            case PRUNING -> new PruningExperiment(settings)::run;
            case PHASE_TRANSITION -> new PhaseTransition(settings)::run;
        };
    }
}
