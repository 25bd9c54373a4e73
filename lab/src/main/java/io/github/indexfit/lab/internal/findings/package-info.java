/** Measurements over seeds, claims with their verdicts, and the page that shows both. */
@NullMarked
package io.github.indexfit.lab.internal.findings;

import org.jspecify.annotations.NullMarked;
