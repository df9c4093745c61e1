# Converts an edge list to a graph.

# A list of at least this many links that all run one way in vertex order may be undirected.
min_one_way_link_count <- 11

convert_link_table <- function(table, parse_options) {
  table <- name_type_column(table)
  link_columns <- resolve_link_columns(table, parse_options)
  tails <- as_ids(table[[link_columns$tail]])
  heads <- as_ids(table[[link_columns$head]])
  check_blank_endpoints(tails, heads, link_columns, parse_options)
  edge_attributes <- parse_edge_attributes(table, link_columns, parse_options)
  is_link <- !is.na(tails) & !is.na(heads) & !(edge_attributes[["weight"]] %||% 1) %in% 0

  # Gephi marks an undirected edge list with a column of "Undirected".
  is_marker <- tolower(names(edge_attributes)) %in% c("type", "direction")
  is_marker[is_marker] <- vapply(edge_attributes[is_marker], is_undirected_marker, NA)
  edge_attributes <- edge_attributes[!is_marker | names(edge_attributes) %in% parse_options$layers]
  directed <- parse_options$directed %||% !any(is_marker)
  has_disjoint_sides <- link_columns$kind %in% c("visits", "parasites") &&
    !any(stats::na.omit(tails) %in% heads)
  indexed <- index_vertices(tails, heads, parse_options$bipartite %||% has_disjoint_sides)
  if (parse_options$check_names) {
    abort_if_problems(find_name_problems(unique(indexed$vertex_attributes$name)))
  }
  if (directed) {
    signal_direction_notes(table, link_columns, indexed, parse_options)
  }
  assemble_web(
    indexed$endpoints[is_link, , drop = FALSE], indexed$vertex_attributes,
    lapply(edge_attributes, `[`, is_link), directed, parse_options
  )
}

signal_direction_notes <- function(table, link_columns, indexed, parse_options) {
  column_indices <- c(link_columns$tail, link_columns$head)
  column_names <- names(table)[column_indices]
  labels <- sprintf("column %d (%s)", column_indices, c("resources", "consumers"))
  labels <- ifelse(nzchar(column_names), sprintf('"%s"', column_names), labels)
  signal_parse_note(paste("links run from", labels[1], "to", labels[2]))
  signs <- sign(indexed$endpoints[, 2] - indexed$endpoints[, 1])
  is_one_way <- length(signs) >= min_one_way_link_count && length(unique(signs)) == 1 &&
    is.null(indexed$vertex_attributes$type)
  has_explicit_direction <- nzchar(link_columns$kind) || !is.null(parse_options$directed) ||
    !is.null(parse_options$consumers_first)
  if (is_one_way && !has_explicit_direction) {
    signal_parse_note(
      "each is listed one way only, so set `directed = FALSE` if they have no direction"
    )
  }
}

is_undirected_marker <- function(column) {
  identical(unique(tolower(unique(column))), "undirected")
}

parse_edge_attributes <- function(table, link_columns, parse_options) {
  columns <- as.list(table)
  weight_index <- link_columns$weight
  attribute_indices <- setdiff(
    which(nzchar(names(table))), c(link_columns$tail, link_columns$head, weight_index)
  )
  if (!is.null(parse_options$line_numbers)) {
    columns[attribute_indices] <- lapply(columns[attribute_indices], parse_attribute, parse_options)
  }
  if (!is.null(weight_index)) {
    columns[[weight_index]] <- parse_link_weights(table[[weight_index]], parse_options)
    if (!tolower(names(table)[weight_index]) %in% c("", "weight")) {
      signal_parse_note(sprintf('weights from "%s"', names(table)[weight_index]))
    }
    attribute_indices <- attribute_indices[names(table)[attribute_indices] != "weight"]
    names(columns)[weight_index] <- "weight"
  }
  columns[sort(c(attribute_indices, weight_index))]
}

# The indices of the `tail`, `head` and `weight` columns. `kind` is the name of the matching entry
# of `endpoint_patterns`, "explicit" for the argument `columns`, or "" if the direction is assumed.
resolve_link_columns <- function(table, parse_options) {
  link_columns <- if (is.null(parse_options$columns)) {
    infer_link_columns(table, parse_options)
  } else {
    match_link_columns(table, parse_options$columns)
  }
  consumers_first <- parse_options$consumers_first
  has_known_direction <- nzchar(link_columns$kind)
  is_head_first <- link_columns$head < link_columns$tail
  if (isTRUE(consumers_first) && !has_known_direction) {
    link_columns[c("tail", "head")] <- link_columns[c("head", "tail")]
  } else if (has_known_direction && isTRUE(consumers_first != is_head_first)) {
    abort_parse(
      "{.code consumers_first = {consumers_first}} contradicts the order of the resource column
      {.val {names(table)[link_columns$tail]}} and the consumer column
      {.val {names(table)[link_columns$head]}}.",
      i = "Omit {.arg consumers_first}."
    )
  }
  link_columns$weight <- link_columns$weight %||%
    find_weight_column(table, link_columns, parse_options$layers)
  link_columns
}

# The index of the column named "weight", or else of the first other weight column, or NULL.
find_weight_column <- function(table, link_columns, layers) {
  layers_indices <- which(names(table) %in% setdiff(layers, "weight"))
  indices <- setdiff(seq_along(table), c(link_columns$tail, link_columns$head, layers_indices))
  words <- as_words(names(table)[indices])
  is_unnamed_third <- ncol(table) == 3 & indices == 3 & words %in% c("", "v3")
  is_indicator <- grepl("^(link(ed)?|edge|tie|interact(ion)?|eat(en)?)s?$", words) &
    vapply(table[indices], function(column) all(unique(column) %in% 0:1), NA)
  is_weight <- grepl(weight_pattern, words) | is_unnamed_third | is_indicator
  candidates <- Filter(function(i) is_value_column(table[[i]]), indices[is_weight])
  Find(function(i) tolower(names(table)[i]) == "weight", candidates) %||%
    if (length(candidates) > 0) candidates[1]
}

match_link_columns <- function(table, columns) {
  indices <- match(columns, if (is.numeric(columns)) seq_along(table) else names(table))
  if (anyNA(indices) || anyDuplicated(indices)) {
    abort_parse(
      "{.arg columns} must name different columns of the table, not {.val {columns}}.",
      i = "Its {ncol(table)} columns are {.val {names(table)}}."
    )
  }
  list(
    tail = indices[1], head = indices[2], kind = "explicit",
    weight = if (length(indices) == 3) indices[3]
  )
}

infer_link_columns <- function(table, parse_options) {
  indices <- setdiff(seq_along(table), find_type_columns(table, parse_options$layers))
  candidates <- stats::setNames(table[indices], names(table)[indices])
  link_columns <- find_endpoint_columns(names(candidates))
  if (is.null(link_columns) && length(indices) > 1 &&
        has_leading_endpoints(candidates, parse_options)) {
    link_columns <- orient_first_columns(names(candidates))
  }
  if (length(link_columns$tail) != 1 || length(link_columns$head) != 1) {
    abort_parse(
      "Can't infer which two of the {ncol(table)} columns are the endpoints of the links.",
      i = if (any(nzchar(names(table)))) "The columns are {.val {names(table)}}.",
      i = "Set {.arg columns} to the resource column and the consumer column.",
      i = if (ncol(table) > 4) "A matrix must have its names at the left, followed only by numbers."
    )
  }
  list(
    tail = indices[link_columns$tail], head = indices[link_columns$head], kind = link_columns$kind
  )
}

# Whether columns 1 and 2 are the endpoints. A data frame follows igraph's convention; a file has no
# convention, so its other columns must all contain values.
has_leading_endpoints <- function(table, parse_options) {
  has_values <- vapply(table, is_value_column, NA)
  if (any((has_values & grepl(weight_pattern, as_words(names(table))))[1:2], na.rm = TRUE)) {
    return(FALSE)
  }
  is_endpoint_pair <- has_values[1] == has_values[2] &&
    (is.null(parse_options$line_numbers) || all(has_values[-(1:2)]))
  ncol(table) == 2 || is_endpoint_pair || ncol(table) == 3 && !has_values[1] && has_values[3]
}

# Columns 1 and 2 as `tail` and `head`. One known name determines the direction: "species, prey".
orient_first_columns <- function(column_names) {
  matches <- lapply(
    endpoint_patterns$feeding, find_named_columns,
    column_names = column_names[1:2], allow_partial = FALSE
  )
  if (sum(lengths(matches)) != 1) {
    return(list(tail = 1L, head = 2L, kind = ""))
  }
  tail <- matches[[1]] %||% (3L - matches[[2]])
  list(tail = tail, head = 3L - tail, kind = "feeding")
}

# A blank in the left endpoint column may repeat the name above it, as in a merged cell. It is
# unambiguous only as the resource of a species that has no other resource.
check_blank_endpoints <- function(tails, heads, link_columns, parse_options) {
  is_ambiguous <- if (link_columns$tail < link_columns$head) {
    is.na(tails) & !is.na(heads) & heads %in% heads[!is.na(tails)]
  } else {
    is.na(heads) & !is.na(tails)
  }
  if (any(is_ambiguous)) {
    abort_parse(
      "The first species is blank in {format_row_location(which(is_ambiguous)[1], parse_options)}.",
      i = "If it repeats the name above it, enter that name. Otherwise, remove the row."
    )
  }
}

parse_link_weights <- function(column, parse_options) {
  weights <- parse_cell_values(column, parse_options)
  invalid_rows <- which(is.na(weights) & !is.na(as_names(column)))
  if (length(invalid_rows) > 0) {
    abort_parse(
      "The weight {.val {column[invalid_rows[1]]}} in
      {format_row_location(invalid_rows[1], parse_options)} is not a number."
    )
  }
  if (0 %in% weights) {
    signal_parse_note(paste(format_quantity(sum(weights %in% 0), "row"), "of weight 0 left out"))
  }
  if (anyNA(weights)) {
    signal_parse_note(paste(format_quantity(sum(is.na(weights)), "row"), "without a weight"))
  }
  weights
}

# The `vertex_attributes`, and the `endpoints` of each row as vertex indices. Vertices are in order
# of first occurrence, or in numeric order if all names are integers.
index_vertices <- function(tails, heads, bipartite) {
  get_unique_names <- function(names) {
    names <- unique(names[!is.na(names)])
    if (all(grepl("^\\d+$", names))) names[order(as.numeric(names))] else names
  }
  if (!bipartite) {
    names <- get_unique_names(c(rbind(tails, heads)))
    endpoints <- cbind(match(tails, names), match(heads, names))
    return(list(vertex_attributes = list(name = names), endpoints = endpoints))
  }
  sides <- list(get_unique_names(tails), get_unique_names(heads))
  list(
    vertex_attributes = list(name = unlist(sides), type = rep(c(FALSE, TRUE), lengths(sides))),
    endpoints = cbind(match(tails, sides[[1]]), length(sides[[1]]) + match(heads, sides[[2]]))
  )
}
