hdsim_add_library(datasets
  PUBLIC hdsim::core
  PRIVATE fmt::fmt LibArchive::LibArchive OpenSSL::Crypto CURL::libcurl ${HDSIM_CSV_LIBRARY})
