/** Index models: the estimators, their options and the fitted model. */
@NullMarked
package io.github.indexfit;

import org.jspecify.annotations.NullMarked;
