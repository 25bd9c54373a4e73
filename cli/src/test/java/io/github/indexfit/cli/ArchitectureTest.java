package io.github.indexfit.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import org.junit.jupiter.api.Test;

/** The direction of dependencies, between modules and inside core. */
class ArchitectureTest {
    private static final String ROOT = "io.github.indexfit";
    private static final String INTERNAL = ROOT + ".internal";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    /** Public types that depend on nothing, and that every layer may name. */
    private static final DescribedPredicate<JavaClass> VOCABULARY =
            belongToAnyOf(InvalidInputException.class, Family.class);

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
