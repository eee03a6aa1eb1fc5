hdsim_add_tests(models hdsim::models hdsim::presets)
hdsim_add_suite(models slow)
