# Lists or installs the packages that the given fields of DESCRIPTION name, base packages excepted.
# Usage: Rscript tools/dependencies.R COMMAND FIELD...
#   all      prints the packages
#   unmet    prints those that are missing, or older than DESCRIPTION requires
#   install  installs the unmet packages from CRAN into the user library
#   upgrade  installs CRAN's latest release of each into R's own library, and prints the versions
arguments <- commandArgs(trailingOnly = TRUE)

# The minimum version of each package, named by package.
read_minimum_versions <- function(fields) {
  entries <- trimws(unlist(strsplit(read.dcf("DESCRIPTION", fields), ",")))
  versions <- ifelse(grepl(">=", entries), gsub(".*>= *|[)]", "", entries), "0.0")
  names(versions) <- sub("[ (].*", "", entries)
  versions[!names(versions) %in% rownames(utils::installed.packages(priority = "base"))]
}

find_unmet_packages <- function(minimum_versions) {
  is_met <- mapply(function(package, version) {
    nzchar(system.file(package = package)) && utils::packageVersion(package) >= version
  }, names(minimum_versions), minimum_versions)
  unique(names(minimum_versions)[!is_met])
}

install_unmet_packages <- function(minimum_versions, library_directory) {
  packages <- find_unmet_packages(minimum_versions)
  if (length(packages) == 0) {
    return(invisible())
  }
  dir.create(library_directory, recursive = TRUE, showWarnings = FALSE)
  .libPaths(c(library_directory, .libPaths()))
  utils::install.packages(packages, library_directory, Ncpus = parallel::detectCores())
  packages <- find_unmet_packages(minimum_versions)
  if (length(packages) > 0) {
    stop("Could not install ", toString(packages), " into ", library_directory, call. = FALSE)
  }
}

upgrade_packages <- function(packages) {
  cran_versions <- utils::available.packages()[, "Version"][packages]
  if (anyNA(cran_versions)) {
    unavailable <- toString(packages[is.na(cran_versions)])
    stop("CRAN lists no release of ", unavailable, " for R ", getRversion(), call. = FALSE)
  }
  get_versions <- function() vapply(packages, utils::packageDescription, "", fields = "Version")
  previous_versions <- get_versions()
  install_unmet_packages(cran_versions, .Library)
  writeLines(R.version.string)
  print(data.frame(previous = previous_versions, installed = get_versions(), cran = cran_versions))
}

minimum_versions <- read_minimum_versions(arguments[-1])
switch(arguments[1],
  all = writeLines(unique(names(minimum_versions))),
  unmet = writeLines(find_unmet_packages(minimum_versions)),
  install = install_unmet_packages(minimum_versions, Sys.getenv("R_LIBS_USER")),
  upgrade = upgrade_packages(unique(names(minimum_versions))),
  stop("COMMAND must be all, unmet, install or upgrade, not ", arguments[1], call. = FALSE)
)
