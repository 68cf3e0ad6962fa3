pages = []
foreach name : [
  'window', 'archives', 'water', 'packs', 'levels', 'objects', 'bsp', 'scenes', 'sync', 'cli',
  'formats', 'verification', 'limits', 'performance', 'install', 'architecture', 'contributing',
]
  pages += meson.project_source_root() / 'docs' / name + '.md'
endforeach

# The system's Python comes first, since that is the one whose packages the system installs.
manual = custom_target('manual',
  input: ['manual.css', pages],
  output: 'manual.html',
  command: [find_program('make-manual'), find_program('/usr/bin/python3', 'python3'), '@INPUT@'],
  capture: true,
  install: true,
  install_dir: pkgdatadir,
)
