"""Finding a `parameter_widget`, whose key gains a number each time that the app moves it."""


def _find(widgets, key):
    (found,) = [widget for widget in widgets if (widget.key or "").split("--")[0] == key]
    return found


def slider(app, key):
    return _find(app.select_slider, key)


def picker(app, key):
    return _find(app.selectbox, key)
