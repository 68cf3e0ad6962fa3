project('waterglass', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'io.github.waterglass.Waterglass'
glib_floor = '2.74'
gtk_floor = '4.8'
adwaita_floor = '1.2'
pkgdatadir = get_option('datadir') / meson.project_name()

core_deps = [
  dependency('gio-2.0', version: '>= ' + glib_floor),
  dependency('gdk-pixbuf-2.0'),
  dependency('json-glib-1.0'),
  dependency('pangocairo'),
  dependency('epoxy'),
  dependency('zlib'),
  dependency('liblzma'),
  cc.find_library('m'),
]
gtk_deps = [
  dependency('gtk4', version: '>= ' + gtk_floor),
  dependency('libadwaita-1', version: '>= ' + adwaita_floor),
  dependency('gtksourceview-5', version: '>= 5.6'),
]

config = configuration_data()
config.set_quoted('WG_APP_ID', app_id)
config.set_quoted('WG_VERSION', meson.project_version())
config.set_quoted('WG_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('WG_PKGDATADIR', get_option('prefix') / pkgdatadir)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Waterglass"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_' + glib_floor.underscorify(),
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_' + gtk_floor.underscorify(),
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_' + adwaita_floor.underscorify(),
  cc.get_supported_arguments(
    # Results must be the same bytes on every processor, so no fused multiply-add.
    '-ffp-contract=off',
    # At -O2, GCC leaves most loops over texels scalar unless asked.
    '-ftree-vectorize',
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)
# There g_string_append () is a macro, whose variables shadow each other when calls are nested.
if core_deps[0].version().version_compare('>= 2.76')
  add_project_arguments('-Wno-shadow', language: 'c')
endif
includes = include_directories('.', 'src', 'resources')
pch_folder = meson.project_source_root() / 'build-aux' / 'pch'
core_pch = get_option('precompile') ? [pch_folder / 'core.h'] : []
ui_pch = get_option('precompile') ? [pch_folder / 'ui.h'] : []

subdir('data/settings')
subdir('resources')
subdir('src')
sample = custom_target('sample',
  output: 'Sample Game',
  command: [make_sample, '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: pkgdatadir,
)
# So that both programs can be run as build/NAME.
foreach name, program : {'waterglass': app, 'waterglass-cli': cli}
  custom_target(name + '-link',
    input: program,
    output: name,
    command: ['ln', '-sfr', '@INPUT@', '@OUTPUT@'],
    build_by_default: true,
  )
endforeach

subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
