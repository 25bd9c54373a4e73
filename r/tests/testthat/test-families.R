data <- trial()

test_that("successes and failures, or proportions and their trials, give glm's fit", {
  data$failures <- round(data$years)
  formula <- cbind(visits, failures) ~ dose + site
  reference <- glm(formula, binomial, data)
  fit <- plain(formula, data, binomial)
  expect_like_glm(fit, reference, data[1:5, c("dose", "site")])
  expect_close(AIC(fit), AIC(reference))
  shares <- plain(visits / (visits + failures) ~ dose + site, data, quasibinomial, weights = visits + failures)
  expect_close(coef(shares), coef(reference))
  expect_equal(as.double(logLik(shares)), NA_real_)
})

test_that("Gamma with a log link gives glm's fit", {
  formula <- exp(size) ~ dose + site
  reference <- glm(formula, Gamma("log"), data, control = list(epsilon = 1e-12))
  expect_like_glm(plain(formula, data, Gamma("log")), reference, data[1:5, ])
  expect_error(indexfit(formula, data, Gamma), "Use Gamma(link = \"log\")", fixed = TRUE)
})

test_that("a family that R lacks goes by name, with its options", {
  fit <- plain(size ~ dose + site, data, "quantile", quantile = 0.8)
  expect_close(mean(data$size < fitted(fit)), 0.8, 0.03)
  expect_error(indexfit(size ~ dose, data, "tweedy"), "Did you mean \"tweedie\"")
})
