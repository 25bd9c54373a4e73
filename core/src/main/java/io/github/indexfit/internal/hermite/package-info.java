/** Hermite polynomials, and what a link's expansion in them says about learning it. */
@NullMarked
package io.github.indexfit.internal.hermite;

import org.jspecify.annotations.NullMarked;
