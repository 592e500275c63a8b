"""The course page: served by `kg-builder serve`, or written as one file by `export -o course.html`."""
