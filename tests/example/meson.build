window_tests += ['example/example']
