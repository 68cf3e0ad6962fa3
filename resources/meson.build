shader_resources = gnome.compile_resources('wg-shaders', 'shaders.gresource.xml',
  c_name: 'wg_shaders',
)
app_resources = gnome.compile_resources('wg-resources', 'waterglass.gresource.xml',
  source_dir: ['.', '..'],
  c_name: 'wg_app',
)
