# A result may have been saved under an older igraph version, and igraph 2 prints a message on the
# first use of such a graph. Upgrading on extraction covers the package's code and the user's.
extract_upgraded_field <- function(x, ...) {
  value <- NextMethod()
  if (inherits(value, "igraph")) igraph::upgrade_graph(value) else value
}

#' @export
`$.scheno` <- extract_upgraded_field

#' @export
`[[.scheno` <- extract_upgraded_field

#' @export
`$.scheno_path` <- extract_upgraded_field

#' @export
`[[.scheno_path` <- extract_upgraded_field
