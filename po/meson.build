translations = i18n.gettext(meson.project_name(), preset: 'glib', data_dirs: '../data')[0]
alias_target('translations', translations)
