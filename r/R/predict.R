predict.indexfit <- function(
  object,
  newdata = NULL,
  type = c("response", "link", "class", "index", "gradient", "frame"),
  interval = c("none", "confidence", "prediction"),
  level = 0.95,
  ...
) {
  type <- match.arg(type)
  interval <- match.arg(interval)
  if ("se.fit" %in% ...names()) {
    fail("There is no se.fit. Use interval = \"confidence\".")
  }
  options <- c(predict_options(type, interval, level), list(...), if (is.null(newdata)) list(quiet = TRUE))
  if (!is.null(newdata) && !is.list(newdata)) {
    newdata <- as.data.frame(newdata)
  }
  table <- if (is.null(newdata)) fitted_table(object) else new_table(object, newdata)
  columns <- run(c("predict", "model", "data"), options, table, object$file)$columns
  rows <- row.names(newdata %||% object$model) %||% seq_len(nrow(columns))
  if (is.null(newdata)) {
    places <- stats::napredict(object$na.action, stats::setNames(seq_along(rows), rows))
    columns <- columns[places, , drop = FALSE]
    rows <- names(places)
  }
  row.names(columns) <- rows
  switch(
    type,
    response = mean_columns(columns, interval),
    link = link_scale(object, mean_columns(columns, interval)),
    class = likeliest(object, columns),
    index = prefixed(columns, "index", keep = TRUE),
    gradient = prefixed(columns, "d_"),
    frame = columns
  )
}

predict_options <- function(type, interval, level) {
  if (interval != "none" && type %in% c("class", "index", "gradient")) {
    fail("type = \"", type, "\" has no interval. Leave one of them out.")
  }
  if (interval == "prediction" && type == "link") {
    fail("A prediction interval is for a new response. Use type = \"response\".")
  }
  c(
    switch(interval, confidence = list(confidence = level), prediction = list(interval = level)),
    switch(type, index = list(indices = TRUE), gradient = list(gradients = TRUE))
  )
}

prefixed <- function(columns, prefix, keep = FALSE) {
  values <- as.matrix(columns[startsWith(names(columns), prefix)], rownames.force = TRUE)
  if (!keep) {
    colnames(values) <- substring(colnames(values), nchar(prefix) + 1)
  }
  values
}

# A vector for one output, and a matrix for several. An interval adds a dimension after the rows.
mean_columns <- function(columns, interval) {
  prefix <- Find(function(prefix) any(startsWith(names(columns), prefix)), c("p_", "prediction_", "prediction"))
  means <- prefixed(columns, prefix)
  if (interval == "none") {
    return(simplified(means))
  }
  ends <- if (interval == "prediction") c("lower", "upper") else c("meanLower", "meanUpper")
  values <- c(means, prefixed(columns, ends[1]), prefixed(columns, ends[2]))
  parts <- c("fit", "lwr", "upr")
  if (ncol(means) == 1) {
    return(matrix(values, ncol = 3, dimnames = list(rownames(means), parts)))
  }
  aperm(array(values, c(dim(means), 3), list(rownames(means), colnames(means), parts)), c(1, 3, 2))
}

simplified <- function(values) if (ncol(values) == 1) stats::setNames(values[, 1], rownames(values)) else values

link_scale <- function(fit, means) {
  if (fit$summary$family == "multinomial") {
    if (!is.matrix(means)) {
      fail("The log odds of a multinomial fit have no interval. Use type = \"response\".")
    }
    return(log(means[, -1, drop = FALSE] / means[, 1]))
  }
  link <- switch(fit$summary$family, gaussian = , quantile = "identity", binomial = "logit", "log")
  stats::make.link(link)$linkfun(means)
}

likeliest <- function(fit, columns) {
  levels <- unlist(jsonlite::parse_json(fit$file$text)$target$levels) %||% c("0", "1")
  classes <- switch(
    fit$summary$family,
    binomial = levels[1 + (columns[["prediction"]] > 0.5)],
    multinomial = columns[["prediction"]],
    fail("Only a binomial or multinomial fit has classes. Use type = \"response\".")
  )
  stats::setNames(factor(classes, levels), row.names(columns))
}

fitted.indexfit <- function(object, ...) predict(object)

residuals.indexfit <- function(object, type = c("deviance", "pearson", "working", "response"), ...) {
  options <- list(type = match.arg(type), quiet = TRUE)
  columns <- run(c("residuals", "model", "data"), options, fitted_table(object), object$file)$columns
  values <- as.matrix(columns[-1])[match(seq_len(nrow(object$model)), columns[[1]]), , drop = FALSE]
  rownames(values) <- row.names(object$model)
  stats::naresid(object$na.action, simplified(values))
}
