/** The model file. */
@NullMarked
package io.github.indexfit.io.internal.model;

import org.jspecify.annotations.NullMarked;
