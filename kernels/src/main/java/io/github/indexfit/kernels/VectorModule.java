package io.github.indexfit.kernels;

import java.util.Optional;

/** Finds the incubating vector module and loads the loops that need it. */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /**
     * The vector loops.
     *
     * @throws UnsupportedOperationException with the reason, if this JVM cannot run them well
     */
    static Loops load() {
        if (!Arithmetic.HARDWARE_FMA) {
            throw new UnsupportedOperationException("this processor has no fused multiply-add");
        }
        VectorModule.class.getModule().addReads(find());
        Loops loops;
        try {
            loops = new VectorLoops();
        } catch (LinkageError e) {
            throw new UnsupportedOperationException("this JDK's " + NAME + " does not link: " + e, e);
        }
        if (loops.lanes() < 2) {
            throw new UnsupportedOperationException("this processor's vectors hold only one double");
        }
        return loops;
    }

    /** The command line's manifest exports the JDK's module loader, which adds a module with no flag or warning. */
    private static Module find() {
        Optional<Module> present = ModuleLayer.boot().findModule(NAME);
        if (present.isPresent()) {
            return present.get();
        }
        try {
            return (Module) Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
        } catch (ReflectiveOperationException e) {
            throw new UnsupportedOperationException("the JVM was started without --add-modules " + NAME, e);
        }
    }
}
