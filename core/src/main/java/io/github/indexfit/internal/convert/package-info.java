/** Turns a caller's arrays and tables into rows. The public types depend on it, and it names none that wraps. */
@NullMarked
package io.github.indexfit.internal.convert;

import org.jspecify.annotations.NullMarked;
