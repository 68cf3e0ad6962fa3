datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
mime_types = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  data_dirs: '.',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

icons = datadir / 'icons' / 'hicolor'
install_data('icons' / app_id + '.svg', install_dir: icons / 'scalable' / 'apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: icons / 'symbolic' / 'apps')

man_pages = []
foreach name, program : {'waterglass': app, 'waterglass-cli': cli}
  man_pages += custom_target(name + '.1',
    input: 'man' / name + '.1.in',
    output: name + '.1',
    command: [find_program('man/fill-in'), '@INPUT@', program],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  install_data('completion.bash', rename: name, install_dir: datadir / 'bash-completion' / 'completions')
endforeach

subdir('manual')

# A system without one of these tools has no such cache to refresh.
gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
