package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.benchmarks.ChildProcess;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs one board unchanged and with each value of a threshold, each in a new JVM, and prints them side by side. */
final class ThresholdSweep {
    private static final String PREFIX = "indexfit.threshold.";

    private ThresholdSweep() {}

    static void print(String vary, List<String> arguments) throws IOException, InterruptedException {
        String[] parts = vary.split("=", 2);
        if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
            throw new IllegalArgumentException("--vary needs NAME=V1,V2, but got " + vary + ".");
        }
        List<String> board = new ArrayList<>(arguments);
        for (int at = board.indexOf("--vary"); at >= 0; at = board.indexOf("--vary")) {
            board.subList(at, at + 2).clear();
        }
        Map<String, List<String>> outputs = new LinkedHashMap<>();
        outputs.put("unchanged", run(List.of(), board));
        for (String value : Options.items(parts[1])) {
            String setting = parts[0] + "=" + value;
            outputs.put(setting, run(List.of("-D" + PREFIX + setting), board));
        }
        sideBySide(outputs).forEach(line -> System.out.println(line.stripTrailing()));
    }

    /** Joins the lines that share a label, and keeps each board's details beneath them. */
    private static List<String> sideBySide(Map<String, List<String>> outputs) {
        StringBuilder titles = new StringBuilder(" ".repeat(Lines.LABEL_WIDTH));
        Map<String, List<String>> byLabel = new LinkedHashMap<>();
        outputs.forEach((title, lines) -> {
            int width = Math.max(title.length(), lines.get(0).length() - Lines.LABEL_WIDTH);
            titles.append("| ").append(Lines.pad(title, width + 1));
            List<String> group = new ArrayList<>();
            for (String line : lines) {
                if (line.startsWith(Lines.INDENT) || line.length() < Lines.LABEL_WIDTH) {
                    group.add(Lines.INDENT + title + ", " + line.strip());
                } else {
                    group = byLabel.computeIfAbsent(
                            line.substring(0, Lines.LABEL_WIDTH), label -> new ArrayList<>(List.of(label)));
                    group.set(0, group.get(0) + "| " + Lines.pad(line.substring(Lines.LABEL_WIDTH), width + 1));
                }
            }
        });
        List<String> joined = new ArrayList<>(List.of(titles.toString()));
        byLabel.values().forEach(joined::addAll);
        return joined;
    }

    private static List<String> run(List<String> properties, List<String> board)
            throws IOException, InterruptedException {
        System.err.println("Running " + (properties.isEmpty() ? "unchanged" : "with " + String.join(" ", properties)));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(properties);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Scoreboard.class.getName()));
        command.addAll(board);
        return ChildProcess.output(command).lines().toList();
    }
}
