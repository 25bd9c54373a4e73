package io.github.indexfit.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.kernels.Workload.Call;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The choice of back end depends on the JVM's flags, so these tests start JVMs. */
class OtherJvmsTest {
    private static final String FORCE_VECTOR = "-Dindexfit.kernels=vector";
    private static final String EXPORT_LOADER = "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED";

    /** Prints a digest of every kernel's result, after checking it against plain loops. */
    static final class Probe {
        public static void main(String[] args) throws InterruptedException {
            System.out.print(digest(Kernels.get()));
            if (Boolean.getBoolean("muchWork")) {
                new AdaptiveBackend().loopsFor(Work.PRODUCT, Long.MAX_VALUE);
                for (Thread thread : Thread.getAllStackTraces().keySet()) {
                    if (thread.getName().startsWith("indexfit")) {
                        thread.join();
                    }
                }
            }
        }

        static String digest(Kernels kernels) {
            Workload workload = new Workload(2, 139, 29, 11, 1);
            int digest = 0;
            for (Call call : Call.values()) {
                double[] expected = workload.expected(call);
                double[] actual = workload.actual(call, kernels);
                for (int i = 0; i < actual.length; i++) {
                    if (!(Math.abs(actual[i] - expected[i]) < 1e-11)) {
                        throw new AssertionError(call);
                    }
                }
                digest = 31 * digest + Arrays.hashCode(actual);
            }
            return "digest " + digest;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 32, 64})
    void theModuleLoadsSilentlyAndEveryVectorWidthGivesTheSameBits(int bytes) throws IOException {
        String output = run(FORCE_VECTOR, EXPORT_LOADER, "-XX:UseAVX=3", "-XX:MaxVectorSize=" + bytes);
        assertThat(output).isEqualTo(Probe.digest(KernelChoice.named("scalar")));
    }

    @Test
    void withoutTheModuleScalarCodeRunsAndTheReasonIsLogged() throws IOException {
        assertThat(run("-DmuchWork=true"))
                .contains(Probe.digest(KernelChoice.named("scalar")))
                .contains("Using scalar kernels", "--add-modules jdk.incubator.vector");
    }

    @Test
    void forcingVectorsWithoutTheModuleFails() throws IOException {
        assertThat(run(FORCE_VECTOR)).contains("cannot be met", "--add-modules").doesNotContain("digest ");
    }

    @Test
    void aProcessorWithoutFusedMultiplyAddIsDetected() throws IOException {
        assertThat(run("-XX:-UseFMA")).startsWith("digest ").isNotEqualTo(Probe.digest(KernelChoice.named("scalar")));
        assertThat(run("-XX:-UseFMA", FORCE_VECTOR, EXPORT_LOADER)).contains("no fused multiply-add");
    }

    /** Both output streams of a probe. Flags that this processor lacks are ignored. */
    private static String run(String... flags) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+IgnoreUnrecognizedVMOptions", "-XX:-PrintWarnings", "-XX:+UseSerialGC"));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
