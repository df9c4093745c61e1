test_that("the example webs load silently, with the sizes that their help page gives", {
  webs <- expect_silent(list(
    tuesday_lake_1984, tuesday_lake_1986, ythan_estuary, benguela, broadstone_stream, skipwith_pond
  ))
  expect_equal(expect_silent(sapply(webs, igraph::vcount)), c(56, 57, 92, 29, 37, 37))
  expect_equal(
    sapply(webs, function(web) sum(!igraph::which_loop(web))), c(264, 236, 414, 196, 125, 370)
  )
  expect_equal(range(sapply(ph_streams, igraph::graph_attr, "pH")), c(5, 8.4))
})

test_that("links run from resource to consumer, and masses are in kg", {
  otter <- igraph::V(ythan_estuary)["Lutra lutra"]
  expect_equal(otter$body_mass, 12)
  expect_equal(otter$category, "vert.endo")
  expect_true("Anguilla anguilla" %in% igraph::neighbors(ythan_estuary, otter, "in")$name)
})

test_that("a web is usable in a new process that has loaded only this package", {
  skip_if_not_installed("callr")
  skip_on_cran()
  expect_identical(callr::r(function() scheno::benguela$name), "Benguela")
})
