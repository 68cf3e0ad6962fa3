commands_lib = static_library('waterglass-commands', command_sources, gputest_sources,
  dependencies: builders_dep,
)

cli = executable('waterglass-cli', 'wg-cli-main.c',
  link_with: commands_lib,
  dependencies: builders_dep,
  install: true,
)
