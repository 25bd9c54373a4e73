/** NumPy's .npy files. */
@NullMarked
package io.github.indexfit.io.internal.npy;

import org.jspecify.annotations.NullMarked;
