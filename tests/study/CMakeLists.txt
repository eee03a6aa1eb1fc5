hdsim_add_tests(study hdsim::study)
hdsim_add_suite(study data)
