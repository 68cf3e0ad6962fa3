cli = executable('waterglass-cli', 'wg-cli-main.c', command_sources, gputest_sources,
  dependencies: builders_dep,
  install: true,
)
