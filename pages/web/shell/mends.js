// Where Streamlit's own controls would lose a touch, a word, the focus or the way back.

import { el, focusOn, focusedIn } from "../shared/dom.js";
import { forTheTab } from "../shared/storage.js";

const TYPING_KEY = "playtrace-typing";
const FIELD = ":is(textarea, input[type=text], input[type=number]):not([role=combobox])";
const PAGE_LOAD_MS = 30_000;

/** @type {(type: string, handle: (event: UIEvent & { target: HTMLInputElement, key?: string }) => unknown) => void} */
const onAny = (type, handle) => document.addEventListener(type, /** @type {EventListener} */ (handle), true);

export function mendStreamlit() {
  if (window.playtraceMended) return;
  window.playtraceMended = true;
  scrollPastCharts();
  keepWhatIsTypedIntoLists();
  keepTheFocusInTheTurn();
  keepWhatWasBeingTyped();
  typeAgainAfterAReload();
  jumpInOneStep();
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText: copyWithoutHttps } });
}

// Streamlit makes every chart pan, so a finger on one can't scroll the page and a tap only hovers.
// With touches kept from Plotly, the browser scrolls, and turns a tap into a click.
function scrollPastCharts() {
  onAny("touchstart", (event) => event.target.closest?.(".draglayer") && event.stopPropagation());
}

// A list takes typed text only on Enter. Tab, or a tap elsewhere, means the same.
function keepWhatIsTypedIntoLists() {
  let typedInto = null;

  function take({ onlyIfSure }) {
    const box = typedInto;
    typedInto = null;
    if (!box?.value) return;
    const options = [...document.querySelectorAll("[role=listbox] [role=option]")];
    const sure = options.length <= 1 || options.some((option) => option.textContent.toLowerCase().includes(box.value.toLowerCase()));
    if (onlyIfSure && !sure) return;
    for (const type of ["keydown", "keyup"]) box.dispatchEvent(new KeyboardEvent(type, { key: "Enter", code: "Enter", bubbles: true }));
  }

  onAny("input", ({ target }) => (typedInto = target.matches?.("[role=combobox]") ? target : null));
  onAny("keydown", ({ key }) => (key === "Tab" ? take({ onlyIfSure: false }) : ["Enter", "Escape"].includes(key) && (typedInto = null)));
  onAny("pointerdown", ({ target }) => {
    if (target.closest("[role=listbox]")) typedInto = null;
    else if (target !== typedInto) take({ onlyIfSure: true });
  });
}

// A lost connection disables an input without its ever being left, so its text would not be sent.
function keepWhatWasBeingTyped() {
  onAny("focusout", ({ target, isTrusted }) => {
    if (isTrusted && target.disabled) setTimeout(() => target.dispatchEvent(new FocusEvent("focusout", { bubbles: true })));
  });
}

// An input is sent only as it is left, which a reload doesn't do. So the tab keeps its text until then.
function typeAgainAfterAReload() {
  const keyOf = (field) => [...(field.closest("[data-testid=stElementContainer]")?.classList ?? [])].find((name) => name.startsWith("st-key-"));
  const typed = forTheTab.get(TYPING_KEY);
  onAny("input", ({ target }) => target.matches?.(FIELD) && keyOf(target) && forTheTab.set(TYPING_KEY, { path: location.pathname, key: keyOf(target), text: target.value }));
  // A field that only loses the focus with its window, or with the server, may not have been sent.
  onAny("focusout", ({ target }) => target.matches?.(FIELD) && document.hasFocus() && !target.disabled && setTimeout(() => forTheTab.remove(TYPING_KEY)));
  if (typed?.path !== location.pathname) return;
  const timer = setInterval(() => {
    const field = /** @type {HTMLInputElement} */ (document.querySelector(`[data-test-script-state=notRunning] .${CSS.escape(typed.key)} ${FIELD}:enabled`));
    if (!field) return;
    clearInterval(timer);
    const folded = field.closest("details:not([open])");
    folded?.querySelector("summary").click();
    // React hears of a value only if it is set past its own hook.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, typed.text);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    setTimeout(() => field.dispatchEvent(new FocusEvent("focusout", { bubbles: true })));
  }, 100);
  setTimeout(() => clearInterval(timer), PAGE_LOAD_MS);
}

// Each turn has controls of its own, so a keyboard's focus would fall back to the top of the page.
function keepTheFocusInTheTurn() {
  onAny("click", ({ target, detail }) => {
    const button = detail === 0 && target.closest?.(".st-key-turn [data-testid=stButton] button");
    if (!button) return;
    const until = Date.now() + 10_000;
    const timer = setInterval(() => {
      if (button.isConnected && Date.now() < until) return;
      clearInterval(timer);
      if (document.activeElement === document.body) focusOn(document, ".st-key-turn input:checked");
    }, 100);
  });
}

// A jump to another page writes its query to the history first and its path after. Back would
// stop between the two, on the old page with the new page's query.
function jumpInOneStep() {
  const push = history.pushState.bind(history);
  let halfway = false;
  let touched = false;
  for (const type of ["pointerdown", "keydown", "popstate"]) addEventListener(type, () => ((halfway = false), (touched = true)), true);
  history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const samePage = next.pathname === location.pathname;
    const fillsIn = samePage && (halfway || !touched);
    if (fillsIn || (halfway && !samePage && next.search === location.search)) history.replaceState(state, title, address);
    else push(state, title, address);
    halfway = samePage;
    touched = false;
  };
}

// Browsers keep the clipboard from pages on plain HTTP, as a shared table is.
async function copyWithoutHttps(text) {
  const focused = focusedIn(document);
  const field = el("textarea", { readonly: true, style: "position:fixed;opacity:0" }, text);
  focused.parentElement.append(field); // beside it, or a popover would close
  field.select();
  const copied = document.execCommand("copy");
  focused.focus();
  field.remove();
  if (!copied) throw new Error("The browser did not allow the copy.");
}
