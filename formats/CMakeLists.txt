hdsim_add_library(formats
  PUBLIC hdsim::os PRIVATE LibArchive::LibArchive OpenSSL::Crypto ${HDSIM_CSV_LIBRARY})
