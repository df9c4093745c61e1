# Disables progress bars, which would appear in the snapshots on a slow machine.
withr::local_options(cli.progress_show_after = Inf, .local_envir = testthat::teardown_env())

if (Sys.getenv("SCHENO_ASSERTIONS") == "yes" && !core_has_assertions()) {
  stop("SCHENO_ASSERTIONS=yes, but the build in ", find.package("scheno"), " has no assertions.")
}
