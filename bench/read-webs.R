# Reads unmodified published webs, checks their sizes and times read_web().
# Usage: Rscript bench/read-webs.R WEBS_DIRECTORY EXPECTED.csv
# EXPECTED.csv has the columns file, species, links and self_links. For a row without sizes,
# read_web() must signal an error.

source("bench/common.R")
webs_directory <- get_argument(1, "WEBS_DIRECTORY")
expected <- read.csv(get_argument(2, "EXPECTED.csv"))

# Arguments of read_web() that cannot be inferred from these files.
read_options <- list(
  Gulf_of_Riga_food_web_data.xlsx = list(sheet = "food web"),
  Kefi2015_chilean_TI.txt = list(consumers_first = TRUE),
  WEB311.csv = list(encoding = "windows-1252"),
  `maayan-foodweb.txt` = list(consumers_first = TRUE)
)

read_web_file <- function(file, ...) {
  do.call(read_web, c(file.path(webs_directory, file), read_options[[file]], list(...)))
}

check_web <- function(file, expected_sizes) {
  message(file)
  web <- tryCatch(read_web_file(file), error = function(error) message(conditionMessage(error)))
  if (is.null(web)) {
    return(data.frame(file, correct = all(is.na(expected_sizes))))
  }
  loop_count <- sum(igraph::which_loop(web))
  actual_sizes <- c(igraph::vcount(web), igraph::ecount(web) - loop_count, loop_count)
  data.frame(file, correct = isTRUE(all(actual_sizes == expected_sizes)))
}

expected_sizes <- asplit(as.matrix(expected[c("species", "links", "self_links")]), 1)
results <- do.call(rbind, Map(check_web, expected$file, expected_sizes))
results$ms <- vapply(expected$file, function(file) {
  round(1000 * measure_seconds(function() try(read_web_file(file, quiet = TRUE), silent = TRUE), 3))
}, 0)
print(results, row.names = FALSE)
stopifnot(results$correct)
