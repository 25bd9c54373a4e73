/** The estimators as a stage of Spark ML, and as a job for spark-submit. */
@NullMarked
package io.github.indexfit.spark;

import org.jspecify.annotations.NullMarked;
