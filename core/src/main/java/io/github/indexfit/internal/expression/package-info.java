/** Links given by name or typed as an expression in z: parsing, and evaluation with exact slopes. */
@NullMarked
package io.github.indexfit.internal.expression;

import org.jspecify.annotations.NullMarked;
