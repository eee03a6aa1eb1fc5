hdsim_add_library(gates PUBLIC hdsim::rtl hdsim::energy hdsim::os PRIVATE hdsim::formats nlohmann_json::nlohmann_json)
hdsim_embed(hdsim_gates gates/scripts.hpp "hdsim::rtl::Files hdsim::gates::shipped_scripts()" scripts *)
