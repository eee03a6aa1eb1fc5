hdsim_add_tests(formats hdsim::formats)
