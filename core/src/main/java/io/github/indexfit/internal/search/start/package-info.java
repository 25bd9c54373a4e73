/** Start generators: directions for an index, new neurons, and wide networks. */
@NullMarked
package io.github.indexfit.internal.search.start;

import org.jspecify.annotations.NullMarked;
