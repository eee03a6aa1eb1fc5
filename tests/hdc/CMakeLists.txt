hdsim_add_tests(hdc hdsim::hdc hdsim::datasets PkgConfig::HDSIM_HIGHWAY)
hdsim_add_suite(hdc data)
