library(testthat)
library(indexfit)

test_check("indexfit")
