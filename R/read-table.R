# Infers the meaning of a table's columns, and whether it is an edge list or a matrix.

# Patterns for the names of the tail and head columns. The named entries imply a trophic direction.
endpoint_patterns <- list(
  feeding = c("prey|resource|res", "predator|consumer|con|pred"),
  visits = c("plant|flower", "pollinator|visitor|animal|insect|herbivore|disperser"),
  parasites = c("host", "parasite|parasitoid"),
  c("from", "to"), c("source", "target"), c("sender", "receiver"), c("ego", "alter"),
  c("(node|vertex) ?(1|a)", "(node|vertex) ?(2|b)")
)

weight_pattern <- paste0(
  "^((link|edge|interaction) )?(weight|strength|count|n|visit|frequency|freq|flux|flow|value|",
  "diet fraction|biomass flow|proportion|presence|present)s?( \\(.*)?$"
)

# The number of leading columns that may contain names or ids.
max_label_column_count <- 3

# The number of row labels that infer_table_layout() compares with the column names.
max_compared_label_count <- 1e5

# Converts "Predator_name" and "predatorName" to "predator name".
as_words <- function(names) {
  trimws(tolower(gsub("[-_. ]+", " ", gsub("([a-z])([A-Z])", "\\1 \\2", names))))
}

# The indices of the columns that match `pattern` exactly; or else with a name suffix; or else with
# an id suffix; or else, if `allow_partial`, as any word of the name. NULL if there are none.
find_named_columns <- function(column_names, pattern, allow_partial) {
  suffixes <- c("", " ?(name|species|taxon|taxa|taxonomy|sp)s?", " ?(node ?)?(id|code)")
  patterns <- sprintf("^(%s)s?%s$", pattern, suffixes)
  if (allow_partial) {
    patterns <- c(patterns, sprintf("\\b(%s)s?\\b", pattern))
  }
  Find(length, lapply(patterns, grep, as_words(column_names)))
}

# The candidate indices for the `tail` and `head` columns and their `kind`, or NULL.
find_endpoint_columns <- function(column_names, allow_partial = TRUE) {
  if (identical(column_names[nzchar(column_names) & !is.na(column_names)], c("V1", "V2"))) {
    return(list(tail = match("V1", column_names), head = match("V2", column_names), kind = ""))
  }
  # The last pass allows partial matches of the feeding names, such as "prey mass".
  patterns <- c(endpoint_patterns, if (allow_partial) endpoint_patterns["feeding"])
  for (pass in seq_along(patterns)) {
    matches <- lapply(
      patterns[[pass]], find_named_columns,
      column_names = column_names, allow_partial = pass > length(endpoint_patterns)
    )
    if (all(lengths(matches) > 0) && !identical(matches[[1]], matches[[2]])) {
      return(list(tail = matches[[1]], head = matches[[2]], kind = names(patterns)[pass]))
    }
  }
}

has_endpoint_names <- function(column_names, allow_partial = TRUE) {
  !is.null(find_endpoint_columns(column_names, allow_partial))
}

convert_table <- function(table, parse_options) {
  if (ncol(table) < 2) {
    abort_parse("The table has {ncol(table)} column{?s}; links require at least 2.")
  }
  layout <- parse_options$layout %||%
    if (has_link_arguments(table, parse_options)) "links" else infer_table_layout(table)
  convert_layout <- if (layout == "links") convert_link_table else convert_matrix_table
  convert_layout(table, parse_options)
}

# Whether `columns` or `layers` implies that `table` is an edge list.
has_link_arguments <- function(table, parse_options) {
  !is.null(parse_options$columns) || any(names(table) %in% parse_options$layers)
}

# The number of columns of names or ids that precede the values of a matrix.
count_label_columns <- function(table) {
  leading_columns <- table[seq_len(min(max_label_column_count, ncol(table)))]
  text_indices <- which(!vapply(leading_columns, is_value_column, NA))
  if (length(text_indices) > 0) {
    return(max(text_indices))
  }
  has_id_column <- !anyDuplicated(table[[1]]) && ncol(table) != nrow(table)
  as.integer(has_column_names(table) && (has_id_column || !nzchar(names(table)[1])))
}

# R's default column names V1, V2 and so on do not count.
has_column_names <- function(table) {
  any(nzchar(names(table))) && !identical(names(table), paste0("V", seq_along(table)))
}

# "links" or "matrix".
infer_table_layout <- function(table) {
  label_count <- count_label_columns(table)
  values <- table[seq_along(table) > label_count]
  if (length(values) < 2 && label_count > 0 || !all(vapply(values, is_value_column, NA))) {
    return("links")
  }
  labels <- utils::head(table[seq_len(label_count)], max_compared_label_count)
  if (mean(names(values) %in% unlist(lapply(labels, as.character))) >= 0.5) {
    return("matrix")
  }
  is_edge_list <- any(label_count > 1, has_column_names(table) & has_endpoint_names(names(table)))
  if (is_edge_list || is_typed_edge_list(table)) "links" else infer_layout_from_shape(table, values)
}

# The layout of a table with at most one label column and no recognised column names.
infer_layout_from_shape <- function(table, values) {
  column_count <- ncol(table)
  has_row_names <- !is_value_column(table[[1]])
  has_blank_corner <- has_column_names(table) & !nzchar(names(table)[1])
  is_binary <- nrow(table) > 1 &
    all(unlist(utils::head(values, inference_row_count)) %in% c(0, 1, NA))
  # An edge list has at most three numeric columns: tail, head and weight.
  is_wide <- length(values) > 3
  is_square <- length(values) == nrow(values)
  is_matrix <- c(
    has_row_names & (column_count > 3 | has_blank_corner),
    has_blank_corner & (is_wide | is_square),
    !has_row_names & is_binary & column_count > 2,
    is_wide & is_square
  )
  is_weighted <- grepl(weight_pattern, as_words(names(table)[3])) | !has_column_names(table)
  if (any(is_matrix)) {
    "matrix"
  } else if (column_count == 2 && !(is_binary && is_square) || column_count == 3 && is_weighted) {
    "links"
  } else {
    abort_ambiguous_layout(table)
  }
}

abort_ambiguous_layout <- function(table) {
  abort_parse(
    "The {nrow(table)} by {ncol(table)} table could be a list of links or a matrix.",
    i = "Set {.arg layout} to {.val links} or {.val matrix}."
  )
}
