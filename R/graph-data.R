#' Example food webs
#'
#' Published food webs as directed igraph graphs. Each link runs from a resource to its consumer,
#' and a cannibal has a link to itself.
#'
#' | Name | Species | Links | Self-links | Location | Studies |
#' |---|--:|--:|--:|---|---|
#' | `tuesday_lake_1984` | 56 | 264 | 5 | Open water of a lake in Michigan | 1, 2, 3 |
#' | `tuesday_lake_1986` | 57 | 236 | 5 | The same lake, with bass in place of minnows | 1, 2, 3 |
#' | `ythan_estuary` | 92 | 414 | 3 | An estuary in Scotland | 4, 5 |
#' | `benguela` | 29 | 196 | 7 | The sea off south-west Africa | 6 |
#' | `broadstone_stream` | 37 | 125 | 7 | A stream in England | 7 |
#' | `skipwith_pond` | 37 | 370 | 11 | A pond in England | 8 |
#' | `ph_streams` | 21 to 87 | 94 to 1,650 | 4 to 7 | Ten streams, from pH 5 to 8.4 | 9 |
#'
#' @format An igraph graph; `ph_streams` is a named list of ten, each with the graph attribute `pH`.
#'   The vertex attributes are:
#'
#'   * `name`: the species or group.
#'   * `category`: `"producer"`, `"invertebrate"`, `"vert.ecto"` (an ectothermic vertebrate),
#'     `"vert.endo"` (an endothermic one), or `NA`, as for detritus.
#'   * `body_mass`: in kg, or `NA`. `skipwith_pond` has none. The studies used different methods,
#'     so compare it only within a web. cheddar gives the Ythan masses in grams under the
#'     label kg; here they are divided by 1,000.
#'   * `common_name`: in `ythan_estuary` only.
#'
#'   The links of `benguela` have a `weight`: the percentage of the consumer's diet.
#' @source The data sets of the cheddar package, copyright 2014-2016 Lawrence Hudson, Dan Reuman and
#'   Rob Emerson, under the BSD 2-clause licence. Its notice is in
#'   `system.file("COPYRIGHTS", package = "scheno")`. Please cite the original studies, given here
#'   after cheddar's help pages:
#'
#'   1. Carpenter, S. R. and Kitchell, J. F., eds. (1996). *The Trophic Cascade in Lakes*.
#'      Cambridge University Press.
#'   2. Cohen, J. E., Jonsson, T. and Carpenter, S. R. (2003). Ecological community description
#'      using the food web, species abundance, and body size. *PNAS* 100, 1781-1786.
#'   3. Jonsson, T., Cohen, J. E. and Carpenter, S. R. (2005). Food webs, body size, and species
#'      abundance in ecological community description. *Advances in Ecological Research* 36, 1-84.
#'   4. Hall, S. J. and Raffaelli, D. (1991). Food-web patterns: lessons from a species-rich web.
#'      *Journal of Animal Ecology* 60, 823-841.
#'   5. Emmerson, M. C. and Raffaelli, D. (2004). Predator-prey body size, interaction strength
#'      and the stability of a real food web. *Journal of Animal Ecology* 73, 399-409.
#'   6. Yodzis, P. (1998). Local trophodynamics and the interaction of marine mammals and fisheries
#'      in the Benguela ecosystem. *Journal of Animal Ecology* 67, 635-658.
#'   7. Woodward, G., Speirs, D. C. and Hildrew, A. G. (2005). Quantification and resolution of a
#'      complex, size-structured food web. *Advances in Ecological Research* 36, 85-135.
#'   8. Warren, P. H. (1989). Spatial and temporal variation in the structure of a freshwater food
#'      web. *Oikos* 55, 299-311.
#'   9. Layer, K., Riede, J. O., Hildrew, A. G. and Woodward, G. (2010). Food web structure and
#'      stability in 20 streams across a wide pH gradient. *Advances in Ecological Research* 42,
#'      265-299.
#' @examples
#' head(igraph::as_data_frame(tuesday_lake_1984, "vertices"))
#' sapply(ph_streams, igraph::graph_attr, "pH")
#' @name food_webs
NULL

# Loads igraph with the package, so that its methods print and index these graphs.
#' @importFrom igraph is_igraph
NULL

#' @rdname food_webs
#' @format NULL
"tuesday_lake_1984"

#' @rdname food_webs
#' @format NULL
"tuesday_lake_1986"

#' @rdname food_webs
#' @format NULL
"ythan_estuary"

#' @rdname food_webs
#' @format NULL
"benguela"

#' @rdname food_webs
#' @format NULL
"broadstone_stream"

#' @rdname food_webs
#' @format NULL
"skipwith_pond"

#' @rdname food_webs
#' @format NULL
"ph_streams"
