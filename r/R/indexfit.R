indexfit <- function(
  formula,
  data,
  family = stats::gaussian(),
  weights,
  offset,
  subset,
  na.action, # nolint: object_name_linter. The name is that of glm.
  counts,
  group,
  ...
) {
  call <- match.call()
  formula <- stats::as.formula(formula, env = parent.frame())
  if (length(formula) != 3) {
    fail("The formula has no response. Write it as y ~ x1 + x2.")
  }
  if (is.function(family)) {
    family <- family()
  }
  options <- list(...)
  plain <- split_smooths(formula)

  framing <- call[c(
    1,
    which(names(call) %in% c("data", "weights", "offset", "subset", "na.action", "counts", "group"))
  )]
  framing[[1]] <- quote(stats::model.frame)
  framing$formula <- plain$formula
  framing$drop.unused.levels <- TRUE
  if (missing(na.action) && !is.null(c(options[["missing"]], options[["lags"]]))) {
    framing$na.action <- quote(stats::na.pass)
  }
  frame <- eval(framing, parent.frame())
  check_series(frame, options[["lags"]])

  design <- frame_design(frame)
  labelled <- labelled_table(design, frame, family_name(family))
  options$smooth <- c(plain$smooth, options[["smooth"]])
  fit <- fit_table(labelled, family_name(family), options)
  fit$call <- call
  fit$formula <- formula
  fit$terms <- attr(frame, "terms")
  fit$model <- frame
  fit$design <- c(design, lagged = !is.null(options[["lags"]]))
  fit$roles <- labelled$roles
  fit$na.action <- attr(frame, "na.action")
  fit$quasi <- startsWith(if (is.character(family)) family else family$family, "quasi")
  for (text in fit$summary$warnings) {
    warning(warningCondition(text, class = "indexfit_warning"))
  }
  fit
}

check_series <- function(frame, lags) {
  if (!is.null(lags) && !is.null(attr(frame, "na.action"))) {
    fail("na.action would join the series across its gaps. Leave it out: with lags, a gap ends a series.")
  }
}

fit_table <- function(labelled, family, options) {
  saved <- tempfile(c("model", "mask"), tempdir(check = TRUE))
  on.exit(unlink(saved))
  if (is.matrix(options[["mask"]])) {
    utils::write.table(options[["mask"]] + 0, saved[2], sep = ",", row.names = FALSE, col.names = FALSE)
    options$mask <- saved[2]
  }
  if (is.numeric(options[["shape"]])) {
    options$shape <- paste(options[["shape"]], collapse = "x")
  }
  # A name with a comma in it, such as pmin(x, 3), is one column.
  whole <- vapply(
    options,
    function(value) is.character(value) && length(value) == 1 && grepl(",", value) && value %in% names(labelled$table),
    NA
  )
  options[whole] <- lapply(options[whole], I)
  own <- c(labelled$roles, family = family, output = saved[1], json = TRUE)
  summary <- run_json(c("fit", "data"), c(options, own), labelled$table)
  new_indexfit(model_file(read_text(saved[1])), summary)
}

new_indexfit <- function(file, summary) {
  structure(list(file = file, summary = summary), class = "indexfit")
}
