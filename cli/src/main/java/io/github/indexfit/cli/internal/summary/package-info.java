/** Models and scores as text for a person and as JSON for a program. */
@NullMarked
package io.github.indexfit.cli.internal.summary;

import org.jspecify.annotations.NullMarked;
