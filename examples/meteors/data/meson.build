meteors_desktop_file = i18n.merge_file(
  input: meteors_id + '.desktop.in',
  output: meteors_id + '.desktop',
  type: 'desktop',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

meteors_metainfo = i18n.merge_file(
  input: meteors_id + '.metainfo.xml.in',
  output: meteors_id + '.metainfo.xml',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

install_data(meteors_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
