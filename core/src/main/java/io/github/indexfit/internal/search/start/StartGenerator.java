package io.github.indexfit.internal.search.start;

import java.util.Arrays;
import java.util.List;

/** A source of starting directions for one more index. */
@FunctionalInterface
public interface StartGenerator {
    List<Start> starts(Residuals residuals);

    /** The starts of them all, offered together. */
    static StartGenerator of(StartGenerator... parts) {
        return residuals -> Arrays.stream(parts)
                .flatMap(part -> part.starts(residuals).stream())
                .toList();
    }
}
