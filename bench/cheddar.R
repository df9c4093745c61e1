# Checks on all of cheddar's webs that, without noise and self-loops, unlinked twins are its trophic
# species, and that the default search removes no last prey or predator and preserves basal species.
# Usage: Rscript bench/cheddar.R
source("bench/common.R")
if (!requireNamespace("cheddar", quietly = TRUE)) {
  message("Skipped: the package cheddar is not installed.")
  quit()
}

dataset_names <- c(
  "TL84", "TL86", "YthanEstuary", "Benguela", "BroadstoneStream", "SkipwithPond", "ChesapeakeBay"
)
datasets <- new.env()
utils::data(
  list = c(dataset_names, "pHWebs", "Millstream"),
  package = "cheddar", envir = datasets
)
communities <- c(
  mget(dataset_names, datasets), unclass(datasets$pHWebs), unclass(datasets$Millstream)
)

# TrophicSpecies() compares lists of consumers element-wise, so it splits equal species whose
# links were recorded in different orders.
sort_links <- function(community) {
  links <- cheddar::TLPS(community)
  links <- links[order(links$resource, links$consumer), ]
  cheddar::Community(cheddar::NPS(community), cheddar::CPS(community), links)
}

count_constraint_violations <- function(community) {
  set.seed(1)
  fit <- scheno(community)
  has_links <- function(graph, mode) igraph::degree(graph, mode = mode, loops = FALSE) > 0
  is_basal_changed <- has_links(fit$graph, "in") != has_links(fit$schema, "in")
  sum(is_basal_changed, has_links(fit$graph, "out") & !has_links(fit$schema, "out"))
}

compare_with_cheddar <- function(name) {
  community <- cheddar::RemoveCannibalisticLinks(communities[[name]])
  web <- as_web(community)
  roles <- scheno_roles(scheno(web, max_flips = 0))
  is_linked <- as.matrix(igraph::as_adjacency_matrix(web)) > 0
  twin_pairs <- which(outer(roles$twin_class, roles$twin_class, "==") & !is_linked)
  has_same_classes <- function(community) {
    trophic_species <- cheddar::TrophicSpecies(community, include.isolated = FALSE)
    identical(twin_pairs, which(outer(trophic_species, trophic_species, "==")))
  }
  data.frame(
    web = name, species = nrow(roles), twin_classes = max(roles$twin_class, na.rm = TRUE),
    agree_as_recorded = has_same_classes(community),
    agree_sorted = has_same_classes(sort_links(community)),
    violations = count_constraint_violations(communities[[name]])
  )
}

rows <- lapply(names(communities), compare_with_cheddar)
print_table(rows)
stopifnot(vapply(rows, function(row) row$agree_sorted && row$violations == 0, NA))
