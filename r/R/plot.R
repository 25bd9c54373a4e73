plot_colour <- "#0072B2"

plot.indexfit <- function(x, which = c("importance", "links"), response = NULL, ...) {
  table <- if (!is.null(x$model)) fitted_table(x)
  options <- list(which = which, response = response, quiet = TRUE)
  reply <- run(c("panels", "model", if (!is.null(table)) "data"), options, table, x$file)
  panels <- jsonlite::parse_json(reply$output, simplifyVector = TRUE, simplifyDataFrame = FALSE)$panels
  dependence <- Filter(function(panel) panel$kind == "dependence", panels)
  heights <- unlist(lapply(dependence, function(panel) c(panel$curve$y, panel$values)))

  old <- graphics::par(c(
    list(mgp = c(2, 0.6, 0), mar = c(3.5, 3.5, 2, 1)),
    if (length(panels) > 1) {
      list(mfrow = rev(grDevices::n2mfrow(length(panels))))
    }
  ))
  on.exit(graphics::par(old))
  for (panel in panels) {
    draw <- if (length(panel$labels) > 0) draw_dots else draw_curve
    draw(panel, if (panel$kind == "dependence") range(heights, finite = TRUE))
  }
  invisible(panels)
}

draw_dots <- function(panel, limits) {
  size <- min(1, 0.75 * graphics::par("pin")[2] / sum(graphics::strheight(panel$labels, "inches") * 1.2))
  margins <- graphics::par("mai")
  margins[2] <- min(max(graphics::strwidth(panel$labels, "inches", size)) + 0.3, graphics::par("fin")[1] / 2)
  old <- graphics::par(mai = margins)
  on.exit(graphics::par(old))
  places <- rev(seq_along(panel$labels))
  graphics::plot.new()
  graphics::plot.window(limits %||% range(0, panel$values, finite = TRUE), c(0.5, length(places) + 0.5))
  graphics::abline(h = places, col = "grey90")
  graphics::points(panel$values, places, pch = 19, col = plot_colour)
  graphics::axis(1)
  graphics::axis(2, places, panel$labels, las = 1, tick = FALSE, cex.axis = size, gap.axis = -1)
  graphics::title(main = panel$title, xlab = panel$across)
}

draw_curve <- function(panel, limits) {
  curve <- lapply(panel$curve, as.double)
  means <- lapply(panel$means, as.double)
  graphics::plot.new()
  graphics::plot.window(range(curve$x), limits %||% range(curve[-1], means$y, finite = TRUE))
  if (length(curve$lower) > 0) {
    shade <- grDevices::adjustcolor(plot_colour, 0.25)
    graphics::polygon(c(curve$x, rev(curve$x)), c(curve$lower, rev(curve$upper)), col = shade, border = NA)
  }
  graphics::lines(curve$x, curve$y, col = plot_colour, lwd = 2)
  graphics::segments(means$x, means$lower, means$x, means$upper)
  graphics::points(means$x, means$y, pch = 20)
  graphics::axis(1)
  graphics::axis(2)
  graphics::box(bty = "l")
  graphics::title(main = panel$title, xlab = panel$across, ylab = panel$up)
}
