/** Small SVG charts that need no script, font or style sheet. */
@NullMarked
package io.github.indexfit.report.internal.chart;

import org.jspecify.annotations.NullMarked;
