hdsim_add_tests(hdc hdsim::hdc hdsim::datasets PkgConfig::HDSIM_HIGHWAY)
