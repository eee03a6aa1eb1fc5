hdsim_add_tests(faultsim hdsim::faultsim hdsim::datasets PkgConfig::HDSIM_HIGHWAY)
hdsim_add_suite(faultsim slow)
hdsim_add_suite(faultsim data)
