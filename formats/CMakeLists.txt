hdsim_add_library(formats PUBLIC hdsim::os
  PRIVATE LibArchive::LibArchive ZLIB::ZLIB OpenSSL::Crypto PkgConfig::HDSIM_UTF8PROC ${HDSIM_CSV_LIBRARY})
