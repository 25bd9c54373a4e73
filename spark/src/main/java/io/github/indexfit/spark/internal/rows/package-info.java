/** A source of passes over blocks that are cached on executors. */
@NullMarked
package io.github.indexfit.spark.internal.rows;

import org.jspecify.annotations.NullMarked;
