# The builders write files for the sample game and for the tests alike.
builder_sources = files(
  'wg-archive-builder.c',
  'wg-baths.c',
  'wg-bsp-builder.c',
  'wg-bytes.c',
  'wg-class-builder.c',
  'wg-dds-builder.c',
  'wg-island.c',
  'wg-level-builder.c',
  'wg-lzham-builder.c',
  'wg-media-builder.c',
  'wg-mesh-builder.c',
  'wg-package-builder.c',
  'wg-picture-builder.c',
  'wg-procedural-builder.c',
  'wg-quantise.c',
  'wg-retouch.c',
  'wg-showroom.c',
  'wg-texture-builder.c',
  'wg-uz-builder.c',
  'wg-water-builder.c',
)
builders_lib = static_library('waterglass-builders', builder_sources, dependencies: core_dep)
builders_dep = declare_dependency(link_with: builders_lib, dependencies: core_dep)

make_sample = executable('make-sample',
  'wg-elements.c',
  'wg-make-sample.c',
  'wg-noise.c',
  'wg-paint-masonry.c',
  'wg-paint-ornament.c',
  'wg-paint-plants.c',
  'wg-pond.c',
  'wg-relief.c',
  'wg-sample-archive.c',
  'wg-sample-classes.c',
  'wg-sample-pack.c',
  dependencies: builders_dep,
)

gputest_sources = files(
  'gputest/wg-cli-gputest.c',
  'gputest/wg-gputest-compare.c',
  'gputest/wg-gputest-levels.c',
  'gputest/wg-gputest-facets.c',
  'gputest/wg-gputest-pictures.c',
  'gputest/wg-gputest-scenes.c',
  'gputest/wg-gputest-sim.c',
)
