/** What every default estimator shares: the problem, its baselines, and refinement with moving knots. */
@NullMarked
package io.github.indexfit.internal.search;

import org.jspecify.annotations.NullMarked;
