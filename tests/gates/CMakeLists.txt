hdsim_add_tests(gates hdsim::gates hdsim::formats)
hdsim_add_suite(gates slow)
