from functools import cache

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

import pages  # noqa: F401  (first, since the app's entry has this file on its path under the same name)
from scripts.browser import ROOT

# Each AppTest would read every installed package's metadata again, which takes longer than the page.
# Streamlit has no public way to prevent that.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


def page(name, **query):
    """Opens a page of the whole app."""
    app = AppTest.from_file(str(ROOT / "tests" / "support" / "app_entry.py"), default_timeout=60)
    app.session_state["page_under_test"] = name
    app.query_params.update(query)
    return run(app)


def run(app):
    app.run()
    assert not app.exception, app.exception
    return app


def labelled(widgets, label):
    (found,) = [widget for widget in widgets if widget.label.replace("\\", "") == label]
    return found


def press(app, label):
    labelled(app.button, label).click()
    return run(app)


def words(app):
    kinds = ("title", "subheader", "markdown", "caption", "text", "info", "success", "warning", "error")
    return " ".join(
        [str(element.value) for kind in kinds for element in app.get(kind)]
        + [element.proto.body for element in app.get("html")]
    )
