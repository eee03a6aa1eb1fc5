hdsim_add_library(study
  PUBLIC hdsim::core
  PRIVATE PkgConfig::HDSIM_YAML nlohmann_json::nlohmann_json SQLite::SQLite3 ${HDSIM_CSV_LIBRARY}
          Threads::Threads)
foreach(layer hdc faultsim energy platforms datasets)
  if(TARGET hdsim::${layer})
    target_link_libraries(hdsim_study PUBLIC hdsim::${layer})
  endif()
endforeach()
target_compile_definitions(hdsim_study PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")
