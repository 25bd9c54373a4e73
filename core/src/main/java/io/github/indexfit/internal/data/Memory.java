package io.github.indexfit.internal.data;

import io.github.indexfit.InvalidInputException;
import java.util.Locale;

/**
 * Checks a workspace against the largest heap before it is allocated. It ignores the memory in use, so that the same
 * job always gets the same answer.
 */
public final class Memory {
    private static final double SHARE_OF_HEAP = 0.6;
    private static final double LONGEST_ARRAY = Integer.MAX_VALUE - 64.0;
    private static final double MEGABYTE = 1 << 20;

    private Memory() {}

    /** Whether that many arrays of that many doubles fit. */
    public static boolean fits(double arrays, double length) {
        return length <= LONGEST_ARRAY
                && Double.BYTES * arrays * length
                        <= SHARE_OF_HEAP * (double) Runtime.getRuntime().maxMemory();
    }

    /** Refuses, with the figure, a job whose arrays do not fit. */
    public static void require(double arrays, double length, String job, String remedy) {
        if (!fits(arrays, length)) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "%s needs a heap of about %,.0f MB, but this one holds %,.0f MB. %s%s.",
                    job,
                    Double.BYTES * arrays * length / SHARE_OF_HEAP / MEGABYTE,
                    (double) Runtime.getRuntime().maxMemory() / MEGABYTE,
                    remedy,
                    length > LONGEST_ARRAY ? "" : ", or raise -Xmx in JAVA_OPTS"));
        }
    }

    /** How many partial results of a pass may be alive at once, with the few copies made from the total. */
    public static int partials() {
        return Runtime.getRuntime().availableProcessors() + 4;
    }
}
