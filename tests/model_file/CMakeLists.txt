hdsim_add_tests(model_file hdsim::model_file hdsim::study)
hdsim_add_suite(model_file slow)
hdsim_add_suite(model_file data)
