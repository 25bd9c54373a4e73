/** Blocks of rows, and the pass: the one way in which an algorithm reads them. */
@NullMarked
package io.github.indexfit.internal.data;

import org.jspecify.annotations.NullMarked;
