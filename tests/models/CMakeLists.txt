hdsim_add_tests(models hdsim::models)
hdsim_add_suite(models slow)
