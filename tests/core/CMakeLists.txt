hdsim_add_tests(core hdsim::core)
