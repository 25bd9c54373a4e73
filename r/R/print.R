print_call <- function(call) {
  if (!is.null(call)) {
    cat("Call:\n", paste(deparse(call), collapse = "\n"), "\n\n", sep = "")
  }
}

summary_lines <- function(fit) strsplit(run(c("show", "model"), file = fit$file)$output, "\n", fixed = TRUE)[[1]]

print.indexfit <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  print_call(x$call)
  cat(summary_lines(x)[1], "\n\n", sep = "")
  straight <- estimate_type(x, NULL) == "coefficients"
  cat(if (straight) "Coefficients:\n" else "Mean effects on the prediction:\n")
  print(coef(x), digits = digits)
  if (length(x$summary$warnings) > 0) {
    cat("\nThe fit has warnings, which summary() shows.\n")
  }
  invisible(x)
}

summary.indexfit <- function(object, ...) {
  table <- estimates(object)[, c("estimate", "standardError", "statistic", "pValue"), drop = FALSE]
  colnames(table) <- c("Estimate", "Std. Error", "t value", "Pr(>|t|)")
  structure(
    list(call = object$call, text = summary_lines(object), coefficients = table, na.action = object$na.action),
    class = "summary.indexfit"
  )
}

print.summary.indexfit <- function(x, ...) {
  print_call(x$call)
  writeLines(x$text)
  if (!is.null(x$na.action)) {
    cat("(", stats::naprint(x$na.action), ")\n", sep = "")
  }
  invisible(x)
}
