/** Learned transforms of numeric columns, and additive curves. */
@NullMarked
package io.github.indexfit.internal.search.transform;

import org.jspecify.annotations.NullMarked;
