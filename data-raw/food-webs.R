# Writes data/*.R from the cheddar package. Run from the package's root:
#   Rscript data-raw/food-webs.R
#
# The files are R code and not .rda, because a saved igraph graph is tied to the igraph version
# that saved it. R runs them when it installs the package, with the installed igraph version.

load_cheddar_data <- function(name) {
  get(utils::data(list = name, package = "cheddar", envir = environment()))
}

replace_blanks <- function(x) {
  if (!is.null(x)) replace(x, x == "", NA)
}

# Code for a call to `function_name`, wrapped and indented.
format_call <- function(function_name, arguments) {
  values <- vapply(arguments, function(x) {
    paste(trimws(deparse(x, width.cutoff = 70)), collapse = "\n      ")
  }, "")
  argument_code <- paste0("    ", names(values), " = ", values, collapse = ",\n")
  paste0(function_name, "(\n", argument_code, "\n  )")
}

format_graph_code <- function(community, kg_per_unit = NULL, weight = NULL,
                              graph_attributes = list()) {
  nodes <- cheddar::NPS(community)
  links <- cheddar::TLPS(community)
  species <- list(name = nodes$node, category = replace_blanks(nodes$category))
  if (!is.null(kg_per_unit)) {
    species$body_mass <- nodes$M * kg_per_unit
  }
  species$common_name <- replace_blanks(nodes$common.name)
  endpoints <- as.numeric(match(rbind(links$resource, links$consumer), nodes$node))
  pipeline_calls <- c(
    format_call("igraph::make_graph", list(edges = endpoints, n = nrow(nodes), directed = TRUE)),
    sprintf("igraph::`vertex_attr<-`(value = %s)", format_call("list", species)),
    if (!is.null(weight)) {
      weights <- format_call("list", list(weight = links[[weight]]))
      sprintf("igraph::`edge_attr<-`(value = %s)", weights)
    },
    sprintf(
      "igraph::`graph_attr<-`(value = %s)",
      format_call("list", c(list(name = cheddar::CP(community, "title")), graph_attributes))
    )
  )
  paste(pipeline_calls, collapse = " |>\n  ")
}

write_data_file <- function(name, code) {
  writeLines(
    c("# Written by data-raw/food-webs.R. See inst/COPYRIGHTS.", paste(name, "<-", code)),
    file.path("data", paste0(name, ".R"))
  )
}

write_data_file("tuesday_lake_1984", format_graph_code(load_cheddar_data("TL84"), 1))
write_data_file("tuesday_lake_1986", format_graph_code(load_cheddar_data("TL86"), 1))
# cheddar labels these masses as kg, but they are grams: its otter weighs 12,000.
write_data_file("ythan_estuary", format_graph_code(load_cheddar_data("YthanEstuary"), 1e-3))
write_data_file(
  "benguela", format_graph_code(load_cheddar_data("Benguela"), 1, weight = "diet.fraction")
)
write_data_file("broadstone_stream", format_graph_code(load_cheddar_data("BroadstoneStream"), 1e-6))
write_data_file("skipwith_pond", format_graph_code(load_cheddar_data("SkipwithPond")))

stream_code <- vapply(load_cheddar_data("pHWebs"), function(stream) {
  stopifnot(cheddar::CP(stream, "M.units") == "mg")
  format_graph_code(stream, 1e-6, graph_attributes = list(pH = cheddar::CP(stream, "pH")))
}, "")
write_data_file(
  "ph_streams",
  paste0("list(\n", paste0('"', names(stream_code), '" = ', stream_code, collapse = ",\n"), "\n)")
)
