# Usage: Rscript bench/layers-networks.R DATA OUTPUT_DIRECTORY [GROUPS_CSV]
# Takes three layered networks from their files to reports, and compares their roles with known
# groups. GROUPS_CSV has the `name`, `cluster` and `group` of each species in Kefi et al. (2016).
source("bench/roles-common.R")
data_directory <- file.path(get_argument(1, "DATA"), "layers")
output_directory <- get_argument(2, "OUTPUT_DIRECTORY")
groups_file <- get_argument(3, "GROUPS_CSV", NULL)
dir.create(output_directory, showWarnings = FALSE)

read_network <- function(name, layers, nodes = NULL) {
  read_web(file.path(data_directory, paste0(name, ".csv")), nodes = nodes, layers = layers)
}
get_nodes_path <- function(name) file.path(data_directory, paste0(name, "_nodes.csv"))

networks <- list(
  sampson = list(
    read_graph = function() read_network("sampson_edges", "relation", get_nodes_path("sampson")),
    attributes = "faction", role_counts = 3
  ),
  lazega = list(
    read_graph = function() read_network("lazega_edges", "relation", get_nodes_path("lazega")),
    attributes = c("office", "practice", "status"), role_counts = 4
  ),
  chile = list(
    read_graph = function() read_network("chilean_intertidal", "type", groups_file),
    attributes = if (!is.null(groups_file)) c("cluster", "group"), role_counts = c(14, 5)
  )
)

# The share of the vertices that have the most frequent label of their role.
compute_purity <- function(role, labels) sum(apply(table(role, labels), 1, max)) / length(role)

# Means over seeds, for each of the vertex attributes `attributes`.
compare_roles <- function(graph, attributes, role_count, layers, seed_count = 5) {
  roles <- lapply(seq_len(seed_count), function(seed) {
    set.seed(seed)
    fit <- scheno(graph, role_count = if (!is.na(role_count)) role_count, layers = layers)
    scheno_roles(fit)$role
  })
  do.call(rbind, lapply(attributes, function(attribute) {
    labels <- igraph::vertex_attr(graph, attribute)
    data.frame(
      is_pooled = isFALSE(layers), role_count, attribute,
      roles = mean(vapply(roles, function(role) max(0, role, na.rm = TRUE), 0)),
      ari = round(mean(vapply(roles, compute_ari, 0, labels)), 3),
      purity = round(mean(vapply(roles, function(role) {
        if (all(is.na(role))) NA else compute_purity(role, labels)
      }, 0)), 3)
    )
  }))
}

for (name in names(networks)) {
  network <- networks[[name]]
  set.seed(1)
  seconds <- measure_seconds(function() {
    fit <- scheno(network$read_graph())
    print(fit)
    scheno_report(fit, file.path(output_directory, paste0(name, ".html")))
  })
  cat(sprintf("From file to report: %.1f s\n", seconds))
  graph <- suppressMessages(network$read_graph())
  print_table(lapply(c(NA, network$role_counts), function(role_count) {
    rbind(
      compare_roles(graph, network$attributes, role_count, layers = NULL),
      compare_roles(graph, network$attributes, role_count, layers = FALSE)
    )
  }))
}
