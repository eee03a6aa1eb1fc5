hdsim_add_tests(energy hdsim::energy)
