# The limit on GraphHopper's path tables: 4 GB of doubles.
max_table_entry_count <- 5e8

#' Graph kernels: gappy GraphHopper and Weisfeiler-Lehman
#'
#' A graph kernel measures the similarity of two graphs without matching their vertices. Its matrix
#' over a collection, the Gram matrix, is the input of clustering, ordination and
#' [kernel_classify()].
#' `kernel_hopper()` compares shortest paths, and `kernel_wl()` compares neighbourhoods.
#'
#' @section GraphHopper:
#' The kernel takes every pair of shortest paths, one from each graph, that have the same number of
#' vertices. It sums the vertex kernel over their corresponding positions, the last included. A
#' single vertex is a path, all shortest paths of equal length count, and paths follow the arcs of a
#' directed graph and both directions of an undirected edge.
#'
#' With `gap` above 0, a path may also skip up to `gap` consecutive vertices, any number of times,
#' so that an extra or a missing vertex does not misalign two paths. Such a path counts once,
#' however many shortest paths contain it.
#'
#' The vertex kernel is 0 if the labels differ. Otherwise it is 1, or with \eqn{d} features
#' \eqn{\exp(-\|x - y\|^2 / d)}{exp(-|x - y|^2 / d)} (`"gaussian"`) or the inner product
#' (`"linear"`). Features are not rescaled, so standardise them first.
#'
#' @section Weisfeiler-Lehman:
#' Each round gives a vertex a new label that encodes its own label and those of its neighbours,
#' with in-neighbours and out-neighbours distinguished. The kernel counts the pairs of vertices, one
#' from each graph, that share a label, summed over rounds 0 to `iterations`.
#'
#' @section Limits:
#' Self-links are ignored, and parallel edges count once, at their shortest length. The result can
#' have up to a billion entries.
#'
#' GraphHopper's time for a graph grows with vertices times edges times diameter. It stores about
#' diameter^2 / 4 doubles (twice that if directed) for each label of a graph, or with features for
#' each vertex, and raises an error if they exceed 4 GB. Path counts can grow exponentially with the
#' diameter: the normalised kernel is always finite, and overflow of an unnormalised one is an
#' error.
#'
#' @param graphs A list of graphs, each in any form that [as_web()] takes. They must be all directed
#'   or all undirected.
#' @param gap The maximum number of consecutive vertices that a path may skip. 0 is the original
#'   GraphHopper kernel.
#' @param labels The name of the vertex attribute that holds discrete labels. The default is `label`
#'   if the graphs have it, and otherwise the degree (in plus out). `FALSE` makes all labels equal.
#' @param features The names of numeric vertex attributes. An attribute may also be a list with a
#'   numeric vector for each vertex, as [read_tu()] gives.
#' @param feature_kernel The kernel on features: `"gaussian"` or `"linear"`.
#' @param lengths The name of an edge attribute that holds positive lengths. By default all edges
#'   have equal length; `weight` is not used unless named, since a weight is not a distance. Path
#'   lengths that agree to 12 digits are equal.
#' @param normalize Whether to divide \eqn{k(G, H)} by \eqn{\sqrt{k(G, G) k(H, H)}}{sqrt(k(G, G)
#'   k(H, H))}, which gives each graph a kernel of 1 with itself. Where that is 0 / 0, as for a
#'   graph without vertices, the result is 0.
#' @param newdata A second list of graphs, or one igraph graph, to compare with `graphs`.
#' @param threads The number of threads. The result does not depend on it.
#' @param iterations The number of rounds of relabelling.
#' @return A matrix with a column for each of `graphs` and a row for each of `newdata`, or of
#'   `graphs` again, named as the lists are. The square matrix is positive semi-definite.
#' @references Feragen et al. (2013), Scalable kernels for graphs with continuous attributes.
#'   Nielsen, Holm and Feragen (2018), Learning from graphs with structural variation,
#'   \doi{10.48550/arXiv.1806.11377}. Shervashidze et al. (2011), Weisfeiler-Lehman graph kernels.
#' @seealso `vignette("comparing-webs")`, [kernel_classify()], [read_tu()].
#' @examples
#' webs <- list(
#'   tuesday_84 = tuesday_lake_1984, tuesday_86 = tuesday_lake_1986, ythan = ythan_estuary
#' )
#' kernel_hopper(webs, gap = 1)
#' kernel_wl(webs, iterations = 1, labels = "name")
#'
#' # The similarity of a new web to each of them
#' kernel_hopper(webs, newdata = skipwith_pond)
#' @export
kernel_hopper <- function(graphs, gap = 0, labels = NULL, features = NULL,
                          feature_kernel = c("gaussian", "linear"), lengths = NULL,
                          normalize = TRUE, newdata = NULL,
                          threads = getOption("scheno.threads", 2)) {
  gap <- check_count(gap)
  use_gaussian <- rlang::arg_match(feature_kernel) == "gaussian"
  check_flag(normalize)
  runtime <- new_runtime("Comparing shortest paths", threads)
  input <- new_kernel_input(graphs, newdata, labels, features, lengths)
  gram <- core_compute_hopper_kernel(
    input, gap, use_gaussian, normalize, max_table_entry_count, runtime
  )
  if (is.list(gram)) {
    abort_kernel_limit(input$format_graph_name(gram$graph_index), gram$is_overflow)
  }
  gram
}

#' @rdname kernel_hopper
#' @export
kernel_wl <- function(graphs, iterations = 3, labels = NULL, normalize = TRUE, newdata = NULL,
                      threads = getOption("scheno.threads", 2)) {
  iterations <- check_count(iterations)
  check_flag(normalize)
  runtime <- new_runtime("Comparing neighbourhoods", threads)
  input <- new_kernel_input(graphs, newdata, labels)
  core_compute_wl_kernel(input, iterations, normalize, runtime)
}

abort_kernel_limit <- function(graph_name, is_overflow, call = caller_env()) {
  if (is_overflow) {
    cli::cli_abort(c(
      "With {.code normalize = FALSE}, the kernel of {.code {graph_name}} overflows a double.",
      i = "Use {.code normalize = TRUE}."
    ), call = call)
  }
  cli::cli_abort(c(
    "The path tables exceed the memory limit of 4 GB at {.code {graph_name}}.",
    i = "They grow with the square of the diameter, and with the number of labels or features.",
    i = "{.fn kernel_wl} has no such limit."
  ), call = call)
}
