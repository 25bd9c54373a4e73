/** The model {@code auto}: candidates of several kinds, weighed on rows that they never saw. */
@NullMarked
package io.github.indexfit.internal.ensemble;

import org.jspecify.annotations.NullMarked;
