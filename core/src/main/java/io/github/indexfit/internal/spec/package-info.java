/** Options of a fit, parsed and checked in one place. */
@NullMarked
package io.github.indexfit.internal.spec;

import org.jspecify.annotations.NullMarked;
