/** From a table in Parquet or CSV to a model file. */
@NullMarked
package io.github.indexfit.spark.internal.job;

import org.jspecify.annotations.NullMarked;
