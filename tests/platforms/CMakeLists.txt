# The study library is here only to read the presets.
hdsim_add_tests(platforms hdsim::platforms hdsim::study)
hdsim_add_suite(platforms slow)
