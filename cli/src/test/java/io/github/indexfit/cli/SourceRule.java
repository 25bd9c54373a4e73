package io.github.indexfit.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A rule that some code may appear only in its own package. It reads sources rather than classes, since bytecode hides
 * a comparison with a constant, and the command line's class path lacks Spark's module.
 *
 * @param home the directory of the package that is free of the rule
 */
record SourceRule(String home, Pattern forbidden) {
    private static final Pattern COMMENT_OR_LITERAL =
            Pattern.compile("(?s)\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])'|/\\*.*?\\*/|//[^\\n]*");

    /** A pattern for a test of, or a cast to, any of these classes. */
    static String typeTest(List<String> classes) {
        String name = "(?:\\w+\\.)*(?:" + String.join("|", classes) + ")\\b";
        return "instanceof\\s+(?:final\\s+)?" + name + "|\\(\\s*" + name + "\\s*\\)|\\b" + name + "\\.class\\b|case\\s+"
                + name;
    }

    /** The product's sources in every module, by their paths from the project's root, without comments and literals. */
    static Map<String, String> sources(Path root) {
        Map<String, String> sources = new java.util.TreeMap<>();
        try (Stream<Path> modules = Files.list(root)) {
            for (Path main : modules.map(module -> module.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(main)) {
                    for (Path file : files.filter(path -> path.toString().endsWith(".java"))
                            .toList()) {
                        sources.put(root.relativize(file).toString().replace('\\', '/'), code(Files.readString(file)));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sources;
    }

    static String code(String source) {
        return COMMENT_OR_LITERAL.matcher(source).replaceAll(" ");
    }

    /** The classes of the home package that implement or extend this type, directly or through others. */
    static List<String> subtypes(Map<String, String> sources, String home, String type) {
        Pattern declaration = Pattern.compile(
                "(?:class|record|interface|enum)\\s+(\\w+)[^{;]*\\b(?:implements|extends)\\b[^{;]*\\b" + type + "\\b");
        return sources.entrySet().stream()
                .filter(file -> file.getKey().contains(home))
                .flatMap(file -> declaration.matcher(file.getValue()).results())
                .map(match -> match.group(1))
                .flatMap(name -> Stream.concat(Stream.of(name), subtypes(sources, home, name).stream()))
                .distinct()
                .toList();
    }

    /** Each breach, as "path: code". */
    List<String> breaches(Map<String, String> sources) {
        return sources.entrySet().stream()
                .filter(file -> !file.getKey().contains(home))
                .flatMap(file ->
                        forbidden.matcher(file.getValue()).results().map(match -> file.getKey() + ": " + match.group()))
                .toList();
    }
}
