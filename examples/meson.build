subdir('meteors')
