hdsim_add_tests(reproduce hdsim::reproduce)
hdsim_add_suite(reproduce slow)
