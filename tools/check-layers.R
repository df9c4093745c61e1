# Fails if a file in R/ or src/core/ depends on a layer other than its own or a lower one.

# The rank of each file prefix in R/, and of each directory in src/core/. Layers of equal rank may
# not depend on each other.
r_ranks <- c(utils = 1, read = 2, graph = 3, fit = 4, result = 5, kernel = 6, plot = 7, report = 8)
core_ranks <- c(
  runtime = 1, graph = 2, symmetry = 3, score = 4, constraints = 5, partition = 6, search = 7,
  inference = 8, models = 8, kernels = 8, prediction = 9
)

is_allowed_dependency <- function(layer, used_layers, ranks) {
  used_layers %in% c(layer, names(which(ranks < ranks[layer])))
}

get_assigned_names <- function(code) {
  assignments <- Filter(function(call) is.call(call) && identical(call[[1]], quote(`<-`)), code)
  vapply(assignments, function(call) format(call[[2]]), "")
}

# Each top-level expression is analysed separately, as the body of a function.
find_global_names <- function(code) {
  unique(unlist(lapply(code, function(call) codetools::findGlobals(as.function(list(call))))))
}

find_r_violations <- function() {
  files <- setdiff(Sys.glob("R/*.[Rr]"), c("R/RcppExports.R", "R/scheno-package.R"))
  layers <- stats::setNames(sub("-.*", "", basename(files)), files)
  code <- sapply(files, parse, encoding = "UTF-8", simplify = FALSE)
  definitions <- utils::stack(lapply(code, get_assigned_names))
  unlist(lapply(files, function(file) {
    if (!layers[file] %in% names(r_ranks)) {
      return(sprintf("%s: the prefix must be one of %s", file, toString(names(r_ranks))))
    }
    imports <- definitions[definitions$values %in% find_global_names(code[[file]]), ]
    is_allowed <- is_allowed_dependency(layers[file], layers[as.character(imports$ind)], r_ranks)
    imports <- imports[!is_allowed, ]
    sprintf("%s: uses %s from %s, which is not in a lower layer", file, imports$values, imports$ind)
  }))
}

# A quoted include must be "core/LAYER/...", or a file in the including file's directory.
find_core_violations <- function(file) {
  get_layer <- function(path) sub("^core/([^/]+)/.*", "\\1", path)
  layer <- get_layer(sub("^src/", "", file))
  if (!layer %in% names(core_ranks)) {
    return(sprintf("%s: the directory must be one of %s", file, toString(names(core_ranks))))
  }
  lines <- grep("^\\s*#\\s*include", readLines(file), value = TRUE)
  headers <- sub('^[^<"]*[<"]([^>"]*).*', "\\1", lines)
  is_local <- !grepl("..", headers, fixed = TRUE) & file.exists(file.path(dirname(file), headers))
  is_internal <- grepl('include\\s*"', lines) | file.exists(file.path("src", headers))
  is_r_header <- startsWith(headers, "Rcpp") | file.exists(file.path(R.home("include"), headers))
  is_allowed <- is_local | is_allowed_dependency(layer, get_layer(headers), core_ranks)
  c(
    sprintf("%s: includes the R header %s", file, headers[is_r_header]),
    sprintf(
      "%s: includes %s, which is not in a lower layer", file, headers[is_internal & !is_allowed]
    )
  )
}

core_files <- list.files("src/core", "[.](h|c|cpp)$", full.names = TRUE, recursive = TRUE)
violations <- c(find_r_violations(), unlist(lapply(core_files, find_core_violations)))
writeLines(as.character(violations))
quit(status = as.integer(length(violations) > 0))
