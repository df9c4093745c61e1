# The checks of `check_names = TRUE`. A problem is a vector of cli bullets, and NULL means none.

# The number of invalid values that an error message lists.
max_example_count <- 5

# Shorter names are codes, which may differ only in case.
min_folded_name_length <- 4

abort_if_problems <- function(problems) {
  if (length(problems) > 0) {
    abort_parse(problems)
  }
}

# Reports that each of `names` may be the same species as that element of `similar_names`.
format_spelling_problems <- function(names, similar_names) {
  if (length(names) == 0) {
    return(NULL)
  }
  pairs <- utils::head(paste0('"', names, '" and "', similar_names, '"'), max_example_count)
  c(
    "!" = "Some names may be two spellings of one species.",
    stats::setNames(escape_braces(pairs), rep("x", length(pairs))),
    i = "Use one spelling, or set {.code check_names = FALSE} if they are different species."
  )
}

# Reports placeholders for a missing value, and names that differ only in case or word separators.
find_name_problems <- function(names) {
  placeholder_pattern <- "^(#[A-Z/0]+[!?]|#?N/A|n/a|NaN|NULL|[Nn]one|[-?.`]+)$"
  placeholders <- grep(placeholder_pattern, names, value = TRUE)
  if (length(placeholders) > 0) {
    return(c(
      "!" = sprintf('The species name "%s" may denote a missing value.', placeholders[1]),
      i = "Remove it, add it to {.arg na} of {.fn read_web}, or set {.code check_names = FALSE}."
    ))
  }
  names <- names[which(nchar(names) >= min_folded_name_length & grepl("\\D", names, perl = TRUE))]
  folded <- utf8::utf8_normalize(as.character(names), map_case = TRUE, map_compat = TRUE)
  keys <- gsub("[-_. ]+", " ", sub("\\.$", "", folded), perl = TRUE)
  duplicate_indices <- which(duplicated(keys))
  format_spelling_problems(names[match(keys[duplicate_indices], keys)], names[duplicate_indices])
}
