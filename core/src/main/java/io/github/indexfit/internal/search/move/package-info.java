/** The moves that start, grow, shrink and rewire a model. */
@NullMarked
package io.github.indexfit.internal.search.move;

import org.jspecify.annotations.NullMarked;
