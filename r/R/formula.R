# From a formula and its model frame to the engine's columns.

# The formula without its s(), and the names of the variables that stood in one.
split_smooths <- function(formula) {
  smooth <- character()
  strip <- function(term) {
    if (is_call_of(term, "s")) {
      if (length(term) != 2 || is_call_of(term[[2]], formula_operators)) {
        fail(deparse1(term), ": s() takes one variable, and learns its smoothness. Wrap arithmetic in I().")
      }
      smooth <<- c(smooth, deparse1(term[[2]]))
      return(term[[2]])
    }
    if (is_call_of(term, c("+", "("))) {
      term[-1] <- lapply(term[-1], strip)
    } else if (is_call_of(term, "-") && length(term) == 3) {
      term[[2]] <- strip(term[[2]])
    } else {
      check_term(term)
    }
    term
  }
  formula[[3]] <- strip(formula[[3]])
  list(formula = formula, smooth = unique(smooth))
}

formula_operators <- c("+", "-", "*", "/", ":", "^", "%in%", "(")

is_call_of <- function(term, names) is.call(term) && deparse1(term[[1]]) %in% names

check_term <- function(term) {
  if (is_call_of(term, "|")) {
    fail(deparse1(term), ": there are no random effects. For clusters, use group =.")
  }
  if (is_call_of(term, formula_operators) && sum(all.names(term) == "s") > sum(all.vars(term, unique = FALSE) == "s")) {
    fail(deparse1(term), ": s() cannot stand inside an interaction. Add it as a term of its own.")
  }
}

# A factor stays whole. A matrix, such as poly(x, 2), and an interaction give the columns that they give in glm.
feature_columns <- function(design, frame) {
  terms <- attr(frame, "terms")
  single <- attr(terms, "order") == 1
  if (!all(single)) {
    known <- frame
    known[names(design$xlevels)] <- Map(factor, frame[names(design$xlevels)], design$xlevels)
    products <- stats::model.matrix(terms, known, contrasts.arg = design$contrasts)
  }
  columns <- lapply(seq_along(single), function(k) {
    if (!single[k]) {
      return(matrix_columns(products[, attr(products, "assign") == k, drop = FALSE], ""))
    }
    variable <- frame[which(attr(terms, "factors")[, k] > 0)]
    if (is.matrix(variable[[1]])) matrix_columns(variable[[1]], names(variable)) else as.list(variable)
  })
  do.call(c, columns)
}

matrix_columns <- function(values, prefix) {
  suffixes <- if (ncol(values) == 1 && nzchar(prefix)) "" else colnames(values) %||% seq_len(ncol(values))
  stats::setNames(lapply(seq_len(ncol(values)), function(k) as.vector(values[, k])), paste0(prefix, suffixes))
}

# What new rows need in order to get the same columns.
frame_design <- function(frame) {
  terms <- attr(frame, "terms")
  if (attr(terms, "intercept") == 0) {
    fail("An index model always has an intercept. Leave out - 1 or + 0.")
  }
  if (length(attr(terms, "term.labels")) == 0) {
    fail("The formula has no feature. Name one, as in y ~ x.")
  }
  if (any(attr(terms, "factors")[1, ] > 0)) {
    fail("The response is also on the right of the formula. Leave it out there.")
  }
  interactions <- any(attr(terms, "order") > 1)
  list(
    xlevels = stats::.getXlevels(terms, frame),
    contrasts = if (interactions) attr(stats::model.matrix(terms, frame), "contrasts")
  )
}

# The response and the other roles, each a list of columns under the name of its option.
role_columns <- function(frame, family) {
  response <- frame[[1]]
  weights <- stats::model.weights(frame)
  trials <- NULL
  check_response(response, family)
  if (family == "binomial" && NCOL(response) > 1) {
    if (ncol(response) != 2) {
      fail("A binomial response has one column, or two: cbind(successes, failures).")
    }
    trials <- rowSums(response)
    response <- response[, 1, drop = FALSE]
  } else if (family == "binomial" && is.numeric(response) && any(response %% 1 != 0, na.rm = TRUE)) {
    trials <- weights %||% fail("The response holds proportions. Give each row's number of trials as weights.")
    weights <- NULL
  }
  others <- list(
    trials = trials,
    weights = weights,
    offset = stats::model.offset(frame),
    counts = frame[["(counts)"]],
    group = frame[["(group)"]]
  )
  others <- Filter(Negate(is.null), others)
  c(
    list(target = target_columns(response, attr(frame, "terms")[[2]])),
    Map(function(values, name) stats::setNames(list(values), name), others, names(others))
  )
}

check_response <- function(response, family) {
  if ((is.factor(response) || is.character(response)) && !family %in% c("binomial", "multinomial")) {
    fail("The response is a factor or text. Use family = binomial or \"multinomial\", or turn it into numbers.")
  }
}

target_columns <- function(response, term) {
  labels <- colnames(response) %||% character(NCOL(response))
  unnamed <- !nzchar(labels)
  written <- vapply(if (is_call_of(term, "cbind")) as.list(term[-1]) else list(term), deparse1, "")
  labels[unnamed] <- if (length(written) >= length(labels)) written[which(unnamed)] else paste0("y", which(unnamed))
  stats::setNames(if (is.matrix(response)) matrix_columns(response, "y") else list(response), labels)
}

# The fitted rows as a table, and the names that each role has in it.
labelled_table <- function(design, frame, family) {
  columns <- feature_columns(design, frame)
  roles <- role_columns(frame, family)
  for (role in names(roles)) {
    names(roles[[role]]) <- utils::tail(make.unique(c(names(columns), names(roles[[role]]))), length(roles[[role]]))
    columns <- c(columns, roles[[role]])
  }
  list(table = as_table(columns), roles = lapply(roles, names))
}

fitted_table <- function(fit) {
  if (is.null(fit$model)) {
    fail("A model from read_indexfit() holds no rows. Give it new data, or keep a whole fit with saveRDS().")
  }
  labelled_table(fit$design, fit$model, fit$summary$family)$table
}

# A model from a file has no formula, and finds its columns by name.
new_table <- function(fit, newdata) {
  if (is.null(fit$terms)) {
    return(as_table(Filter(function(values) is.atomic(values) && is.null(dim(values)), as.list(newdata))))
  }
  terms <- stats::delete.response(fit$terms)
  frame <- stats::model.frame(terms, newdata, na.action = stats::na.pass)
  factors <- names(fit$design$xlevels)
  frame[factors] <- lapply(frame[factors], factor)
  filled <- !vapply(frame, function(values) all(is.na(values)), NA)
  stats::.checkMFClasses(attr(terms, "dataClasses"), frame[filled])
  columns <- feature_columns(fit$design, frame)
  if (!is.null(fit$roles$offset)) {
    given <- eval(fit$call$offset, newdata, environment(terms)) %||% numeric(nrow(frame))
    if (length(given) != nrow(frame)) {
      fail("The offset ", deparse1(fit$call$offset), " does not come from newdata. Fit with a column of the data.")
    }
    columns[[fit$roles$offset]] <- given + (stats::model.offset(frame) %||% 0)
  }
  as_table(c(columns, if (fit$design$lagged) series_columns(fit, newdata)))
}

# Lags may read the response and the group. Only newdata's own will do, and not those that the fit found elsewhere.
series_columns <- function(fit, newdata) {
  terms <- list(fit$terms[[2]], fit$call$group)
  names(terms) <- c(fit$roles$target[1], fit$roles$group %||% "")
  held <- Filter(function(term) !is.null(term) && all(all.vars(term) %in% names(newdata)), terms)
  Filter(function(values) is.null(dim(values)), lapply(held, eval, newdata, environment(fit$terms)))
}
