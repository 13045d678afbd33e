docs = get_option('docs').require(build_gir, error_message: 'the manual is made from the GIR')
gi_docgen = find_program('gi-docgen', required: docs)

if not gi_docgen.found()
  subdir_done()
endif

guides = [
  'getting-started.md',
  'installing.md',
  'glossary.md',
  'tick-sources.md',
  'spawners-and-timers.md',
  'timelines.md',
  'playback.md',
  'motion.md',
  'real-time.md',
  'pause-speed-and-saving.md',
  'stalls.md',
  'recipes.md',
  'why-nothing-happens.md',
  'properties.md',
  'testing.md',
  'replacing-timeouts.md',
  'bindings.md',
  'saved-state.md',
  'from-typescript.md',
  'guarantees.md',
  'benchmarks.md',
  'contributing.md',
]

# The guides are written to be read in the repository. The manual wants their titles as metadata
# too, and has pages and images side by side.
pages = []
foreach guide : guides
  pages += custom_target(
    input: guide,
    output: guide,
    command: [
      find_program('sed'), '-E',
      '-e', '1{h;s/^# /Title: /p;s/.*//p;g}',
      '-e', 's,[.][.]/README[.]md#what-to-use,jobs.html,',
      '-e', 's/[.]md[)]/.html)/g',
      '-e', 's/[.]md#/.html#/g',
      '-e', 's,[(]images/,(,g',
      '@INPUT@',
    ],
    capture: true,
  )
endforeach

# The README's table of jobs is a page of the manual too.
pages += custom_target(
  input: '../README.md',
  output: 'jobs.md',
  command: [
    find_program('sed'), '-nE',
    '-e', '/^## What to use/{s/## /Title: /p;s/.*//p;s/.*/# What to use/p;:a;n;/^## /q',
    '-e', 's,[(]docs/,(,g;s/[.]md[)]/.html)/g;s/[.]md#/.html#/g;p;ba}',
    '@INPUT@',
  ],
  capture: true,
)

manuals = {
  core_name: {
    'gir': core_gir[0],
    'DESCRIPTION': 'Tick sources, spawners, timers and a game loop for GLib',
    'GUIDES': '"jobs.md", "' + '", "'.join(guides) + '"',
    'IMAGES': '"images/drift.svg"',
    'SIBLING': 'PierreGtk',
  },
}
if gtk_dep.found()
  manuals += {
    gtk_name: {
      'gir': gtk_gir[0],
      'DESCRIPTION': 'A game loop on the frame clock of a GTK widget',
      'GUIDES': '',
      'IMAGES': '',
      'SIBLING': 'Pierre',
    },
  }
endif

foreach name, manual : manuals
  config = configure_file(
    input: 'manual.toml.in',
    output: name + '.toml',
    configuration: {
      'VERSION': meson.project_version(),
      'DESCRIPTION': manual['DESCRIPTION'],
      'GUIDES': manual['GUIDES'],
      'IMAGES': manual['IMAGES'],
      'SIBLING': manual['SIBLING'],
      'SIBLING_MANUAL': name == core_name ? gtk_name : core_name,
    },
  )
  options = [
    get_option('werror') ? '--fatal-warnings' : [],
    '--add-include-path=' + meson.project_build_root() / 'pierre-ecs',
    '--config', config,
  ]

  custom_target(name + '-check',
    input: manual['gir'],
    output: name + '.checked',
    command: [gi_docgen, 'check', options, '@INPUT@'],
    capture: true,
    build_by_default: true,
  )
  custom_target(name + '-manual',
    input: manual['gir'],
    output: name,
    command: [
      gi_docgen, 'generate', '--quiet', options, '--no-namespace-dir', '--output-dir=@OUTPUT@',
      '--content-dir=' + meson.current_build_dir(), '--content-dir=' + meson.current_source_dir(),
      '@INPUT@',
    ],
    depends: pages,
    depend_files: ['urlmap.js', 'images/drift.svg'],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endforeach
