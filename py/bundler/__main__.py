from bundler.steps import bundle

bundle()
