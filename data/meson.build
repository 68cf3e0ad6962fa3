install_data(app_id + '.desktop', install_dir: get_option('datadir') / 'applications')
install_data('icons' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
)
