"""A browser that is cheap to use a hundred times. Benchmarks take the plain one of `driver`."""

import shutil

from tests.browser import driver

# The shell is the same engine, with no window round it to draw.
PROGRAM = shutil.which("chromium-headless-shell") or driver.CHROMIUM
# A page lives for seconds, which is too short to repay optimising its code or collecting often.
_V8 = (
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode --min-semi-space-size=64 "
    "--max-semi-space-size=64 --initial-old-space-size=512"
)
LAUNCH = {"executable_path": PROGRAM, "args": [*driver.FLAGS, _V8]}
# With no graphics card, each frame of a fade or a spinner is painted by the processor.
_STILL = """{
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(`*, ::before, ::after {
    animation-duration: 0s !important; transition-duration: 0s !important }`)
  document.adoptedStyleSheets.push(sheet)
}"""
OPTIONS = {"viewport", "color_scheme"}  # any other needs a context of its own
_LASTING = "add_init_script", "route", "expose_function", "expose_binding"


class WarmTab:
    """One visitor at a time. It forgets each, but keeps the scripts that it has compiled.

    A new tab spends more time on compiling Streamlit and Plotly than most tests do on clicks.
    """

    def __init__(self, browser, folder):
        self._context = browser.browser_type.launch_persistent_context(folder, **LAUNCH)
        self._context.add_init_script(_STILL)
        self._page = None

    def __getattr__(self, name):
        """It stands for the browser and for the context."""
        return getattr(self._context, name)

    def new_context(self, viewport, color_scheme="light"):
        if not self._page or self._page.is_closed():
            self._page = self._context.new_page()
            self._changed = False
            for method in _LASTING:
                setattr(self._page, method, self._noting(getattr(self._page, method)))
        self._page.set_viewport_size(viewport)
        self._page.emulate_media(color_scheme=color_scheme)
        return self

    def new_page(self):
        return self._page

    def forget(self, visitor):
        for event, listener in visitor.listeners.items():
            self._page.remove_listener(event, listener)
        blank, *pages = self._context.pages
        for page in pages:
            if page is self._page and not self._changed:
                page.goto("about:blank")
                page.mouse.move(0, 0)
                self._send(page, "Page.resetNavigationHistory")
            else:
                page.close()
        self._context.clear_cookies()
        self._context.clear_permissions()
        storage = {"origin": visitor.url, "storageTypes": "local_storage"}
        self._send(blank, "Storage.clearDataForOrigin", storage)

    def _noting(self, method):
        """A tab that was changed for good is not used again."""

        def noted(*arguments, **options):
            self._changed = True
            return method(*arguments, **options)

        return noted

    def _send(self, page, *command):
        session = self._context.new_cdp_session(page)
        session.send(*command)
        session.detach()
