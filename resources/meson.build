shader_resources = gnome.compile_resources('wg-shaders', 'shaders.gresource.xml',
  c_name: 'wg_shaders',
)
