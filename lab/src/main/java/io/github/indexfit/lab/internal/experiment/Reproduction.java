package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.lab.internal.findings.Findings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Experiments whose settings have all been checked, before any of them runs.
 *
 * @param skipped a sentence on each one that was left out
 */
public record Reproduction(Map<Experiment, Supplier<Findings>> work, List<String> skipped) {

    /** With no names, every experiment that the settings suit. A named one that they do not suit is refused. */
    public static Reproduction of(List<Experiment> named, Settings settings) {
        Map<Experiment, Supplier<Findings>> work = new LinkedHashMap<>();
        List<String> skipped = new ArrayList<>();
        for (Experiment experiment : named.isEmpty() ? List.of(Experiment.values()) : named) {
            try {
                work.put(experiment, experiment.prepare(settings));
            } catch (InvalidInputException e) {
                if (!named.isEmpty()) {
                    throw new InvalidInputException(experiment.word() + ": " + e.getMessage());
                }
                skipped.add("Left out " + experiment.word() + ". " + e.getMessage());
            }
        }
        if (work.isEmpty()) {
            throw new InvalidInputException("No experiment can run with these options. " + skipped.get(0));
        }
        return new Reproduction(work, skipped);
    }
}
