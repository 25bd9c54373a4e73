package io.github.indexfit.internal.data;

/** How much memory this process may use. */
public final class Heap {
    private Heap() {}

    public static long bytes() {
        return Runtime.getRuntime().maxMemory();
    }

    /** Rounded up. */
    public static long megabytes(long bytes) {
        return (bytes >> 20) + ((bytes & 0xFFFFF) == 0 ? 0 : 1);
    }

    /** The end of a message about a job that needs a heap of that many bytes. */
    public static String shortfall(long needed) {
        return "needs about " + megabytes(needed) + " MB of memory, and Java may use " + megabytes(bytes())
                + " MB. Give it more with JAVA_OPTS=-Xmx" + megabytes(needed + needed / 8) + "m";
    }
}
