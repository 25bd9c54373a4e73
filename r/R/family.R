# R's family objects, with the engine's family and the one link that it has.
families <- list(
  gaussian = c("gaussian", "identity"),
  binomial = c("binomial", "logit"),
  quasibinomial = c("binomial", "logit"),
  poisson = c("poisson", "log"),
  quasipoisson = c("poisson", "log"),
  Gamma = c("gamma", "log")
)

# The engine's name for a family. A text that R does not know goes to the engine as it is.
family_name <- function(family) {
  if (is.character(family) && length(family) == 1) {
    return(families[[family]][1] %||% family)
  }
  if (!inherits(family, "family")) {
    fail("family must be a family object, such as binomial(), or a name, such as \"negbin\".")
  }
  known <- families[[family$family]]
  if (is.null(known)) {
    fail("The family object ", family$family, " is not supported. Give a name, such as \"negbin\" or \"tweedie\".")
  }
  if (family$link != known[2]) {
    fail("The ", family$link, " link is not supported. Use ", family$family, "(link = \"", known[2], "\").")
  }
  known[1]
}
