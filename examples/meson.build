subdir('meteors')

if gtk_dep.found() and vapigen.found()
  subdir('chess-clock')
endif
