/** Phase retrieval: x from y = |A x|, for a real or complex matrix or for coded diffraction. */
@NullMarked
package io.github.indexfit.internal.phase;

import org.jspecify.annotations.NullMarked;
