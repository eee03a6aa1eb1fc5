hdsim_add_tests(study hdsim::study)
