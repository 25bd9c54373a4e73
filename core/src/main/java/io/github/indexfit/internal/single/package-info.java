/** The search for one direction, and the single-index estimator. */
@NullMarked
package io.github.indexfit.internal.single;

import org.jspecify.annotations.NullMarked;
