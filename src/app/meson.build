# A template wg-NAME.ui lies beside its widget, and is the resource ui/NAME.ui.
template_entries = []
foreach template : ui_templates
  template_entries += '<file alias="ui/@0@">src/@1@</file>'.format(
    template.split('/')[-1].substring(3), template)
endforeach
resource_list = configure_file(
  input: '../../resources/waterglass.gresource.xml.in',
  output: 'waterglass.gresource.xml',
  configuration: {'TEMPLATES': '\n    '.join(template_entries)},
)
app_resources = gnome.compile_resources('wg-resources', resource_list,
  source_dir: ['../../resources', '../..'],
  c_name: 'wg_app',
)

app_lib = static_library('waterglass-app', ui_sources, app_resources, compiled_schema,
  c_pch: ui_pch,
  dependencies: [core_dep, gtk_deps],
)
app_dep = declare_dependency(link_whole: app_lib, dependencies: [core_dep, gtk_deps])

app = executable('waterglass', 'wg-main.c', dependencies: app_dep, install: true)
