/** Parquet files. Nothing here is loaded until one is met, so its libraries may be absent. */
@NullMarked
package io.github.indexfit.io.internal.parquet;

import org.jspecify.annotations.NullMarked;
