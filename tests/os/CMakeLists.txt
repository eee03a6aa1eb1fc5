hdsim_add_tests(os hdsim::os)
