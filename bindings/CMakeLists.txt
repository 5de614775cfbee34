# The bindings are built only on request.
