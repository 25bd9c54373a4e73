data <- trial()

test_that("transformations, matrices and interactions mean what they mean in glm", {
  formula <- size ~ log(age) + poly(years, 2) + dose * site + smoker
  fit <- plain(formula, data, subset = age > 25)
  reference <- glm(formula, data = data, subset = age > 25)
  expect_like_glm(fit, reference, data[7, ])
  expect_close(c(logLik(fit), AIC(fit), BIC(fit)), c(logLik(reference), AIC(reference), BIC(reference)), 1e-6)
  expect_equal(nobs(fit), nobs(reference))
})

test_that("a factor's first level is the reference, in a feature and in the response", {
  fit <- plain(cured ~ dose + site, data, binomial)
  reference <- glm(cured ~ dose + site, binomial, data)
  expect_named(coef(fit), c("(Intercept)", "dose", "site=north", "site=east"))
  expect_like_glm(fit, reference, data[1:5, ])
  expect_equal(predict(fit, type = "class") == "cured", unname(fitted(reference) > 0.5))
  reversed <- plain(factor(1 * (cured == "ill"), 1:0) ~ dose + site, data, binomial)
  expect_close(coef(reversed), coef(reference))
})

test_that("weights and both kinds of offset reach the fit and its predictions", {
  fit <- plain(visits ~ dose + offset(log(years)), data, poisson(), weights = age, offset = smoker / 10)
  reference <- glm(visits ~ dose + offset(log(years)), poisson(), data, weights = age, offset = smoker / 10)
  expect_like_glm(fit, reference, data[1:5, ])
})

test_that("na.action leaves out or pads rows as in glm, unless gaps are imputed", {
  data$dose[c(2, 9)] <- NA
  for (action in c(na.omit, na.exclude)) {
    fit <- plain(size ~ dose, data, na.action = action)
    expect_like_glm(fit, glm(size ~ dose, data = data, na.action = action), data[1:3, ])
    expect_equal(which(is.na(generics::augment(fit, data)$.resid)), c(2, 9))
  }
  expect_error(plain(size ~ dose, data, na.action = na.fail), "missing values")
  expect_message(imputed <- plain(size ~ dose, data, missing = "impute"), "imputed")
  expect_equal(sum(is.finite(fitted(imputed))), nrow(data))
})

test_that("s() gives a variable a curve of its own", {
  data$size <- data$size + sin(pmin(data$age, 70) / 6)
  fit <- suppressWarnings(indexfit(size ~ dose + site + smoker + s(pmin(age, 70)), data, link = "z"))
  new <- data.frame(dose = 0, site = "south", smoker = FALSE, age = c(28, 47, 66))
  expect_lt(max(abs(predict(fit, new) - sin(new$age / 6))), 0.15)
})

test_that("names and levels stay as they are", {
  levels(data$site) <- c("NA", "west", "s\u00fcd, \"1\"", "=2")
  names(data)[1] <- "dose (mg)"
  data$weights <- data$age
  fit <- plain(size ~ `dose (mg)` + site + weights, data, weights = years, reference = c(site = "=2"))
  expect_named(coef(fit), c("(Intercept)", "dose (mg)", "site=NA", "site=s\u00fcd, \"1\"", "weights"))
})

test_that("what cannot be fitted is refused with a remedy", {
  expect_error(indexfit(size ~ dose - 1, data), "always has an intercept")
  expect_error(indexfit(size ~ dose + size, data), "also on the right")
  expect_error(indexfit(factor(visits) ~ dose, data), "response is a factor")
  expect_error(indexfit(size ~ s(dose, k = 3), data), "takes one variable")
  expect_error(indexfit(size ~ s(dose):age, data), "inside an interaction")
  expect_error(indexfit(size ~ dose + (1 | site), data), "use group =")
  expect_error(indexfit(cured ~ dose, data, binomial("probit")), "probit link is not supported")
  expect_error(indexfit(size ~ dose, data, modle = "multi"), "Did you mean \"--model\"")
  expect_error(indexfit(size ~ dose, data, poisson), "row [0-9]+, column \"size\"", class = "indexfit_invalid_input")
  expect_error(predict(plain(size ~ dose, data), data.frame(dose = "high")), "fitted with type \"numeric\"")
})
