subdir('geometry')
subdir('light')
