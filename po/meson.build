# After changing a string, build the targets pierre-ecs-pot and pierre-ecs-update-po.
translations = i18n.gettext(meson.project_name(),
  preset: 'glib',
  args: ['--add-location=file', '--no-wrap', '--copyright-holder=The pierre-ecs contributors'],
)
