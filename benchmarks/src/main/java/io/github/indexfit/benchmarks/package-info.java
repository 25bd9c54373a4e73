/** Benchmarks, started by {@code benchmarks/run NAME}. Targets are ratios within one run. */
@NullMarked
package io.github.indexfit.benchmarks;

import org.jspecify.annotations.NullMarked;
