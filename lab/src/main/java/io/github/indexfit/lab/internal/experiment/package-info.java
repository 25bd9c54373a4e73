/** The experiments that check the claims of the two papers. */
@NullMarked
package io.github.indexfit.lab.internal.experiment;

import org.jspecify.annotations.NullMarked;
