/** Delimited text. */
@NullMarked
package io.github.indexfit.io.internal.text;

import org.jspecify.annotations.NullMarked;
