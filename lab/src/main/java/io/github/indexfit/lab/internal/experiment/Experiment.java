package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.lab.internal.experiment.Settings.Knob;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.simulate.Choices;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The experiments, in the order of the page. */
public enum Experiment {
    ROWS_VS_FEATURES(Knob.LINK, Knob.FEATURES, Knob.ROWS, Knob.METHODS),
    ERROR_VS_ROWS(Knob.LINK, Knob.FEATURES, Knob.ROWS),
    ADVERSARIES(Knob.LINK, Knob.FEATURES, Knob.ROWS, Knob.METHODS),
    TRACE_ATTACK(Knob.LINK, Knob.FEATURES, Knob.ROWS, Knob.METHODS),
    METHODS(Knob.LINK, Knob.FEATURES, Knob.ROWS, Knob.METHODS),
    HEAVY_BALL(Knob.FEATURES, Knob.ROWS),
    PHASE_DIAGRAM(Knob.FEATURES, Knob.ROWS),
    WEIGHT_ERROR(Knob.FEATURES, Knob.ROWS),
    LANDSCAPE(Knob.FEATURES, Knob.ROWS),
    PRUNING(Knob.FEATURES, Knob.ROWS);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<Knob> knobs;

    Experiment(Knob... knobs) {
        this.knobs = Set.of(knobs);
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
        for (Knob knob : Knob.values()) {
            if (settings.has(knob) && !knobs.contains(knob)) {
                throw new InvalidInputException("--" + Names.word(knob) + " does not apply to it. Leave that out.");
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
        };
    }
}
