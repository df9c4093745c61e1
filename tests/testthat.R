library(testthat)
library(scheno)

# A regular expression for the names of test files, without "test-" and ".R".
test_check("scheno", filter = Sys.getenv("SCHENO_EXCLUDED_TESTS", "^$"), invert = TRUE)
