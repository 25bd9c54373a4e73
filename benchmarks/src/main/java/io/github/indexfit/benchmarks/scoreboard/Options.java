package io.github.indexfit.benchmarks.scoreboard;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scoreboard's command line. */
record Options(
        List<String> filters,
        int seeds,
        int first,
        List<Double> rowFactors,
        boolean verbose,
        @Nullable Path tables,
        List<String> models,
        String vary) {
    static final String USAGE = """
            usage: Scoreboard [FILTER...] [options]
              FILTER             run only the cases or tables whose name contains one of these
              --seeds N          seeds for each case (10)
              --first N          the first seed (0)
              --rows 0.7,1,1.5   multiply each case's rows by each of these
              --verbose          print each failing seed with its reason
              --tables FOLDER    instead, the pooled 5-fold R2 of each numeric CSV in the folder
              --models A,B       for --tables: any of single, multi and network (all)
              --vary NAME=V1,V2  run unchanged, then with -Dindexfit.threshold.NAME set to each value
            """;

    static Options parse(List<String> arguments) {
        List<String> filters = new ArrayList<>();
        int seeds = 10;
        int first = 0;
        List<Double> rowFactors = List.of(1.0);
        boolean verbose = false;
        Path tables = null;
        List<String> models = List.of("single", "multi", "network");
        String vary = "";
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            switch (word) {
                case "--seeds" -> seeds = Integer.parseInt(value(word, rest));
                case "--first" -> first = Integer.parseInt(value(word, rest));
                case "--rows" ->
                    rowFactors = items(value(word, rest)).stream()
                            .map(Double::valueOf)
                            .toList();
                case "--verbose" -> verbose = true;
                case "--tables" -> tables = Path.of(value(word, rest));
                case "--models" -> models = items(value(word, rest));
                case "--vary" -> vary = value(word, rest);
                default -> {
                    if (word.startsWith("-")) {
                        throw new IllegalArgumentException("There is no option " + word + ".");
                    }
                    filters.add(word);
                }
            }
        }
        if (seeds < 1 || !rowFactors.stream().allMatch(factor -> factor > 0)) {
            throw new IllegalArgumentException("--seeds and --rows must be positive.");
        }
        return new Options(filters, seeds, first, rowFactors, verbose, tables, models, vary);
    }

    boolean selects(String name) {
        return filters.isEmpty() || filters.stream().anyMatch(name::contains);
    }

    static List<String> items(String commaSeparated) {
        return Arrays.asList(commaSeparated.split(",", -1));
    }

    private static String value(String option, Iterator<String> rest) {
        if (!rest.hasNext()) {
            throw new IllegalArgumentException(option + " needs a value.");
        }
        return rest.next();
    }
}
