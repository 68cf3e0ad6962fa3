schema = files(app_id + '.gschema.xml')
# The window finds this when it is run from the build folder.
compiled_schema = custom_target('schema',
  input: schema,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.current_source_dir(),
  ],
)
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)
