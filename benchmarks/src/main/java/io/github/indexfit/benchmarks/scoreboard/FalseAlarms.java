package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * How often each warning appears on well-posed fits, over all of them and at the level of a factor where it appears
 * most: {@code FalseAlarms [TABLES [FIRST_SEED [WORDS]]]}. Fits with a warning that holds the words are listed.
 */
public final class FalseAlarms {
    private static final int WORDS_OF_A_KIND = 7;
    private static final String ALL = "all";

    /** The fits at each level. */
    private final Map<String, Integer> fits = new HashMap<>();

    /** For each kind of warning, the fits at each level that gave it. */
    private final Map<String, Map<String, Integer>> alarms = new TreeMap<>();

    private FalseAlarms() {}

    public static void main(String[] args) throws IOException {
        int tables = args.length > 0 ? Integer.parseInt(args[0]) : 2000;
        int first = args.length > 1 ? Integer.parseInt(args[1]) : 0;
        FalseAlarms tally = new FalseAlarms();
        Path file = Files.createTempFile("false-alarms", ".csv");
        try {
            for (int seed = first; seed < first + tables; seed++) {
                Draws draws = new Draws(seed);
                WellPosedFit design = WellPosedFit.draw(draws);
                try (Samples samples = WellPosedTable.draw(design, draws, file)) {
                    List<String> warnings = design.fit(samples).summary().warnings();
                    tally.add(design, warnings);
                    for (String warning : warnings) {
                        if (args.length > 2 && isFalse(warning, design) && warning.contains(args[2])) {
                            System.out.println("seed " + seed + " " + design.levels() + ": " + warning);
                        }
                    }
                }
            }
        } finally {
            Files.delete(file);
        }
        tally.print();
    }

    /** To report a line that the search chose, where the truth is one, is no alarm. */
    private static boolean isFalse(String warning, WellPosedFit design) {
        return !(warning.contains("straight line")
                && design.link().equals("line")
                && !design.option().equals("--link z"));
    }

    /** A warning's first words, without the numbers and names that vary. So a new warning needs no entry here. */
    private static String kind(String warning) {
        String plain = warning.replaceAll("\"?\\b(x\\d(=\\w+)?|level\\d|site\\d)\"?(,| and)?", "NAME")
                .replaceAll("NAME( NAME)+", "NAME")
                .replaceAll("\\d+([.,]\\d+)*", "N");
        List<String> words = List.of(plain.split(" ", -1));
        return String.join(" ", words.subList(0, Math.min(WORDS_OF_A_KIND, words.size())));
    }

    private void add(WellPosedFit design, List<String> warnings) {
        List<String> levels = new ArrayList<>(design.levels());
        levels.add(ALL);
        List<String> kinds = new ArrayList<>(warnings.stream()
                .filter(warning -> isFalse(warning, design))
                .map(FalseAlarms::kind)
                .distinct()
                .toList());
        if (!kinds.isEmpty()) {
            kinds.add("(any warning)");
        }
        for (String level : levels) {
            fits.merge(level, 1, Integer::sum);
            kinds.forEach(kind ->
                    alarms.computeIfAbsent(kind, unused -> new TreeMap<>()).merge(level, 1, Integer::sum));
        }
    }

    private void print() {
        System.out.printf(Locale.ROOT, "%-56s %6s  at its worst level%n", "warning", ALL);
        alarms.forEach((kind, counts) -> {
            String worst = counts.keySet().stream()
                    .max(Comparator.comparingDouble(level -> percent(counts, level)))
                    .orElseThrow();
            System.out.printf(
                    Locale.ROOT,
                    "%-56s %5.1f%%  %4.1f%% of %d with %s%n",
                    kind,
                    percent(counts, ALL),
                    percent(counts, worst),
                    fits.get(worst),
                    worst);
        });
    }

    private double percent(Map<String, Integer> counts, String level) {
        return 100.0 * counts.getOrDefault(level, 0) / fits.getOrDefault(level, 1);
    }
}
