/** The sections of the report. */
@NullMarked
package io.github.indexfit.report.internal;

import org.jspecify.annotations.NullMarked;
