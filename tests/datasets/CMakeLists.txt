hdsim_add_tests(datasets hdsim::datasets LibArchive::LibArchive Threads::Threads)
hdsim_add_suite(datasets slow)
