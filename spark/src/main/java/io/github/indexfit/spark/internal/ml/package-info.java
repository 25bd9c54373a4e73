/** Columns of vectors, and saved stages. */
@NullMarked
package io.github.indexfit.spark.internal.ml;

import org.jspecify.annotations.NullMarked;
