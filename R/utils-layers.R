# A graph's link types. The graph attribute `layers` names the edge attribute that holds them.

# kMaxLayerCount in src/core/graph/adjacency.h.
max_layer_count <- 16

link_type_pattern <- paste0(
  "^((link|edge|tie|interaction|relation|relationship)[ ._-]?)?",
  "(type|kind|layer|relation|relationship|interaction|sign|tie)s?$"
)

# The names of the `edge_attributes` that look like link types. Such an attribute has from 2 to
# `max_layer_count` values, which are not fractions, and has a name such as "type" or differs
# between edges with equal `pair_keys`.
find_link_type_names <- function(edge_attributes, pair_keys) {
  is_link_type <- function(values, name) {
    has_type_name <- grepl(link_type_pattern, name, ignore.case = TRUE)
    if (!is.atomic(values) || name == "weight") {
      return(FALSE)
    }
    levels <- unique(values[!is.na(values)])
    is_category <- !is.numeric(levels) || all(levels == round(levels))
    is_category && length(levels) %in% 2:max_layer_count &&
      (has_type_name || any(values != values[match(pair_keys, pair_keys)], na.rm = TRUE))
  }
  names <- rlang::names2(edge_attributes)
  names[vapply(seq_along(names), function(i) is_link_type(edge_attributes[[i]], names[i]), NA)]
}

has_both_signs <- function(weights) {
  is.numeric(weights) && any(weights < 0, na.rm = TRUE) && any(weights > 0, na.rm = TRUE)
}

# "positive", "negative" or, for 0 and NA, "unsigned". NULL unless `weights` has both signs.
get_weight_signs <- function(weights) {
  if (has_both_signs(weights)) {
    signs <- sign_names[match(sign(weights), c(1, -1), nomatch = 3)]
    factor(signs, intersect(sign_names, signs))
  }
}

sign_names <- c("positive", "negative", "unsigned")
