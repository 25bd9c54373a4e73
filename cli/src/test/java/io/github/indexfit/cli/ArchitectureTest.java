package io.github.indexfit.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The direction of dependencies, and the rule that a family or a kind of curve is known only in its own package. */
class ArchitectureTest {
    private static final String ROOT = "io.github.indexfit";
    private static final String INTERNAL = ROOT + ".internal";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    /** Public types that depend on nothing, and that every layer may name. */
    private static final DescribedPredicate<JavaClass> VOCABULARY =
            belongToAnyOf(InvalidInputException.class, Family.class);

    private static final Map<String, String> SOURCES = SourceRule.sources(Path.of(".."));

    /** Each of these may name the Gaussian family once, as an argument: a value that is passed on, and never a branch. */
    private static final List<String> GAUSSIAN_DEFAULTS = List.of(
            // A table that is read without --family.
            "/io/internal/table/ReadOptions.java",
            // The laboratory plants models with additive noise alone.
            "/lab/internal/simulate/TruthModel.java");

    /** The benchmarks draw each family's data by formulas of their own, so as to check the likelihoods from outside. */
    private static final String BENCHMARKS = "benchmarks/";

    private static SourceRule familyRule() {
        String home = "/internal/likelihood/";
        String constants = String.join(
                "|", Arrays.stream(Family.values()).map(Family::name).toList());
        List<String> classes = SourceRule.subtypes(SOURCES, home, "Likelihood");
        assertThat(classes).hasSizeGreaterThan(Family.values().length);
        String family = "\\b(?:[fF]amily|likelihood|inverseLink)(?:\\(\\))?";
        return new SourceRule(
                home,
                Pattern.compile(String.join(
                        "|",
                        "\\b(?:Family|InverseLink)\\s*\\.\\s*(?:[A-Z_]{2,}\\b|\\*)",
                        "switch\\s*\\([^{;]*" + family + "\\s*\\)",
                        // The laboratory has a Gaussian noise and a Gaussian design, so that label alone proves
                        // nothing.
                        "case\\s+(?:\\w+\\s*,\\s*)*(?!GAUSSIAN)(?:" + constants + ")\\b",
                        family + "\\s*(?:[!=]=(?!\\s*null)|\\.(?:equals|ordinal|name|compareTo|getClass)\\()",
                        SourceRule.typeTest(classes))));
    }

    private static SourceRule curveRule() {
        String home = "/internal/term/";
        List<String> classes = SourceRule.subtypes(SOURCES, home, "Curve");
        assertThat(classes).contains("Line", "Neuron", "ScaledLink", "Spline");
        return new SourceRule(
                home,
                Pattern.compile(SourceRule.typeTest(classes)
                        + "|\\bcurve(?:\\(\\))?\\s*\\.(?:getClass\\(|name\\(\\)\\s*\\.equals)"));
    }

    private static Map<String, String> checkedSources() {
        Map<String, String> sources = new HashMap<>(SOURCES);
        assertThat(sources.keySet()).anyMatch(path -> path.startsWith("spark/"));
        return sources;
    }

    @Test
    void onlyTheLikelihoodPackageBranchesOnAFamily() {
        Map<String, String> sources = checkedSources();
        sources.keySet().removeIf(path -> path.startsWith(BENCHMARKS));
        sources.replaceAll((path, code) -> GAUSSIAN_DEFAULTS.stream().anyMatch(path::endsWith)
                ? code.replaceFirst(",\\s*Family\\.GAUSSIAN\\s*,", ",")
                : code);
        assertThat(familyRule().breaches(sources)).isEmpty();
    }

    @Test
    void onlyTheTermPackageBranchesOnAKindOfCurve() {
        assertThat(curveRule().breaches(checkedSources())).isEmpty();
    }

    @Test
    void plantedBranchesAreFound() {
        for (String branch : List.of(
                "if (kind == Family.POISSON) {}",
                "import static io.github.indexfit.Family.BINOMIAL;",
                "switch (model.family()) { case GAUSSIAN -> 1; default -> 2; }",
                "switch (kind) { case GAUSSIAN, BINOMIAL -> 1; }",
                "model.family() != other",
                "options.family().name()",
                "link == InverseLink.LOGISTIC",
                "x instanceof PoissonLikelihood",
                "((CauchyLikelihood) x).scale()")) {
            assertThat(breaches(familyRule(), "spark/Job.java", branch))
                    .as(branch)
                    .isNotEmpty();
            assertThat(breaches(familyRule(), "core/internal/likelihood/Own.java", branch))
                    .isEmpty();
        }
        for (String branch : List.of(
                "x instanceof Spline spline",
                "((Neuron) x).bias()",
                "Line.class.isInstance(x)",
                "term.curve().name().equals(text)")) {
            assertThat(breaches(curveRule(), "spark/Job.java", branch))
                    .as(branch)
                    .isNotEmpty();
            assertThat(breaches(curveRule(), "spark/Job.java", "// " + branch)).isEmpty();
        }
    }

    private static List<String> breaches(SourceRule rule, String path, String source) {
        return rule.breaches(Map.of(path, SourceRule.code(source)));
    }

    @Test
    void modulesDependDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("kernels")
                .definedBy(ROOT + ".kernels..")
                .layer("core")
                .definedBy(ROOT, INTERNAL + "..")
                .layer("io")
                .definedBy(ROOT + ".io..")
                .layer("report")
                .definedBy(ROOT + ".report..")
                .optionalLayer("lab")
                .definedBy(ROOT + ".lab..")
                .layer("cli")
                .definedBy(ROOT + ".cli..")
                .whereLayer("kernels")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("kernels")
                .whereLayer("io")
                .mayOnlyAccessLayers("core")
                .whereLayer("report")
                .mayOnlyAccessLayers("core")
                .whereLayer("lab")
                .mayOnlyAccessLayers("kernels", "core", "report")
                .whereLayer("cli")
                .mayOnlyAccessLayers("core", "io", "report", "lab")
                .check(PRODUCT);
    }

    @Test
    void internalPackagesOfCoreFormNoCycle() {
        slices().matching(INTERNAL + ".(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noOtherPackagesFormACycleButThroughTheVocabulary() {
        slices().matching("io.github.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(alwaysTrue(), VOCABULARY)
                .check(PRODUCT);
    }

    @Test
    void onlyTheKernelsUseTheIncubatingModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".kernels")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(PRODUCT);
    }
}
