/** The warm process behind the Python and R packages, which runs commands on request. */
@NullMarked
package io.github.indexfit.cli.internal.engine;

import org.jspecify.annotations.NullMarked;
