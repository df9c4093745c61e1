# The public networks that train and test link prediction. No study is in both sets.
# `directory` has a checkout of each repository that docs/benchmarks.md lists under COLLECTIONS.

new_network <- function(graph, name, family, study, is_test) {
  list(graph = graph, name = name, family = family, study = study, is_test = is_test)
}

# Reads the fields of a stored igraph object, which may be from a later igraph version.
convert_stored_graph <- function(stored) {
  fields <- unclass(stored)
  graph <- igraph::make_graph(rbind(fields[[3]], fields[[4]]) + 1, fields[[1]], fields[[2]])
  sides <- fields[[9]][[3]][["type"]]
  if (is.logical(sides)) {
    graph <- igraph::set_vertex_attr(graph, "type", value = sides)
  }
  igraph::simplify(graph)
}

load_object <- function(file) {
  objects <- new.env()
  objects[[load(file, objects)[1]]]
}

# GATEWAy's webs, with `body_mass` and the metabolic `category`.
read_gateway_webs <- function(directory) {
  first_ids <- c(
    caricaie = 0, ythan = 8, soil = 9, kongsfjorden = 57, adirondack = 58, weddell = 108,
    tuesday = 109, chile = 111, chesapeake = 115, carpinteria = 116, scotland = 117, ph = 118,
    tundra = 127, gearagh = 134, dutch = 135, chalk = 138, malawi = 143, iceland = 144,
    caribbean = 148, mangroves = 149, hyne = 154, zealand = 155, pools = 165, skipwith = 289
  )
  test_studies <- c(
    "caricaie", "ythan", "kongsfjorden", "tuesday", "chesapeake", "ph", "tundra", "dutch",
    "mangroves", "zealand", "skipwith"
  )
  root <- "food_web_link_prediction/Real_Networks/Input_Data_Aggregated_Lifestage"
  lapply(Sys.glob(file.path(directory, root, "*", "*_edge_list.txt")), function(file) {
    species <- utils::read.table(sub("edge_list", "node_attr_list", file), header = TRUE)
    links <- matrix(match(scan(file, quiet = TRUE), species$id), 2)
    graph <- igraph::simplify(igraph::make_graph(links, nrow(species)))
    categories <- species[startsWith(names(species), "met_")]
    igraph::vertex_attr(graph) <- list(
      name = paste0("s", species$id), category = names(categories)[max.col(categories, "first")],
      body_mass = replace(10^species$log_mass, species[["mass_missing"]] == 1, NA)
    )
    study <- names(first_ids)[findInterval(as.integer(sub("_.*", "", basename(file))), first_ids)]
    new_network(graph, basename(dirname(file)), "food web", study, study %in% test_studies)
  })
}

# multiweb's marine webs that are not in GATEWAy.
read_marine_webs <- function(directory) {
  webs <- load_object(file.path(directory, "multiweb/data/netData.rda"))
  webs <- webs[!names(webs) %in% c("Caribbean Reef", "Chilean rocky", "Weddell Sea")]
  test_names <- c(
    "Baltic Sea", "Beagle Channel", "Benguela", "Celtic Sea", "Gulf Cadiz", "Potter Cove",
    "Southern Brazil", "Angola"
  )
  Map(function(web, name) {
    study <- sub("^(Cayman|Cuba|Jamaica).*", "reefs", sub("^(Barents|Sanak).*", "\\1", name))
    new_network(convert_stored_graph(web), name, "food web", study, name %in% test_names)
  }, webs, names(webs))
}

# A bipartite graph with the edge attribute `visits`, from a matrix without empty rows or columns.
as_visit_graph <- function(counts) {
  counts <- counts[rowSums(counts) > 0, colSums(counts) > 0, drop = FALSE]
  links <- which(counts > 0, arr.ind = TRUE)
  graph <- igraph::make_bipartite_graph(
    rep(c(FALSE, TRUE), dim(counts)), rbind(links[, 1], nrow(counts) + links[, 2])
  )
  igraph::set_edge_attr(graph, "visits", value = ceiling(counts[links]))
}

# Web of Life's bipartite webs. Every third study is a test study, as are those of DATA.
read_bipartite_webs <- function(directory) {
  root <- file.path(directory, "EcologicalNetworks.jl/data/weboflife")
  index <- utils::read.csv(file.path(root, "references.csv"))
  studies <- match(index$Reference, unique(index$Reference))
  is_data_web <- index$ID %in% sprintf("M_PL_%03d", c(4, 6, 19, 33, 41))
  is_test <- studies %% 3 == 0 | studies %in% studies[is_data_web]
  Map(function(id, study, is_test) {
    table <- utils::read.csv(file.path(root, paste0(id, ".csv")), check.names = FALSE)
    is_species <- function(labels) !grepl("^(Num|Abundance|Freq)", labels, useBytes = TRUE)
    counts <- as.matrix(table[is_species(table[[1]]), -1][is_species(names(table)[-1])])
    new_network(as_visit_graph(counts), id, "bipartite", paste("web of life", study), is_test)
  }, index$ID, studies, is_test)
}

# networkdata's networks, which are nearly all social.
read_social_networks <- function(directory) {
  test_pattern <- "^(ceos|dolphins_2|highschool|karate$|law_|miserables|polbooks|southern|tailor)"
  copy_pattern <- "^(dolphins_1|karate_weight|animal|clique_graph|core_graph|unicodelang)"
  files <- Sys.glob(file.path(directory, "networkdata/data/*.rda"))
  names <- sub(".rda", "", basename(files), fixed = TRUE)
  is_used <- file.size(files) < 1e5 & !grepl(copy_pattern, names)
  networks <- Map(function(file, name) {
    stored <- load_object(file)
    study <- if (startsWith(name, "covert")) name else sub("^(bk...|surfers|[^_]*).*", "\\1", name)
    if (inherits(stored, "igraph")) {
      new_network(convert_stored_graph(stored), name, "social", study, grepl(test_pattern, name))
    }
  }, files[is_used], names[is_used])
  Filter(Negate(is.null), networks)
}

# The training or the test networks within `vertex_range`, with at most `max_study_size` evenly
# spaced ones of each study.
read_networks <- function(directory, is_test, vertex_range, max_study_size) {
  readers <- c(read_gateway_webs, read_marine_webs, read_bipartite_webs, read_social_networks)
  networks <- Filter(function(network) {
    graph <- network$graph
    network$is_test == is_test && igraph::ecount(graph) >= 60 &&
      findInterval(igraph::vcount(graph), vertex_range, rightmost.closed = TRUE) == 1
  }, unname(do.call(c, lapply(readers, function(read_collection) read_collection(directory)))))
  studies <- split(seq_along(networks), vapply(networks, `[[`, "", "study"))
  networks[sort(unlist(lapply(studies, function(indices) {
    indices[unique(round(seq(1, length(indices), length.out = max_study_size)))]
  })))]
}
