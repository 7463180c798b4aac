// Streamlit sends a typed field only once it loses the focus, which on a touch screen may be never,
// and acts on a tap whether or not that text has arrived. So a tap waits here until the server has
// everything that came before it. depscreen/ui/fields.py draws the button and the counts used below.
(() => {
  if (window.tapsInOrder) return;
  window.tapsInOrder = true;

  const DOWNLOAD = ".stDownloadButton button";
  const TAP = `${DOWNLOAD}, .stButton button, .stFormSubmitButton button, [data-testid=stPageLink] a,
    [data-testid=stTopNavLink], [data-testid=stTopNavDropdownLink], [data-testid=stSidebarNavLink]`;
  const DOUBLE_MS = 500, DOUBLE_PX = 12, BLUR_MS = 50, SLIDER_MS = 250, PATIENCE_MS = 60000;
  let unsent = false, keyed = -Infinity, last = null, held = 0, queue = Promise.resolve();

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const count = (name) => Number(document.querySelector(`.count-${name}`)?.textContent ?? -1);
  const sender = () => document.querySelector(".st-key-send-fields button:enabled");

  async function until(name, number) {
    const began = performance.now();
    while (count(name) < number && sender() && performance.now() - began < PATIENCE_MS) await pause(15);
  }

  async function send() {
    if (!(unsent && sender())) return;
    unsent = false;
    if (document.activeElement?.matches("textarea, input:not([type=range])")) document.activeElement.blur();
    await pause(Math.max(BLUR_MS, keyed + SLIDER_MS - performance.now()));
    const next = count("stored") + 1;
    sender()?.click();
    await until("stored", next);
  }

  function afterSending(act) {
    const mark = (step) => document.documentElement.classList.toggle("holding", (held += step) > 0);
    mark(1);
    queue = queue.then(send).then(act).catch(console.error).then(() => mark(-1));
  }

  async function release(target) {
    // A download's name and content are fixed when its button is drawn.
    if (target.matches(DOWNLOAD)) await until("drawn", count("stored"));
    const twins = [...document.querySelectorAll(TAP)].filter((it) => it.textContent === target.textContent);
    (target.isConnected ? target : twins.length === 1 ? twins[0] : null)?.click();
    if (!target.matches(DOWNLOAD)) unsent = true;
  }

  function isSecondClick(event) {
    const before = last;
    last = event;
    return before && event.detail > 0 && event.timeStamp - before.timeStamp < DOUBLE_MS
      && Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < DOUBLE_PX;
  }

  for (const kind of ["input", "keydown", "pointerdown"]) {
    addEventListener(kind, (event) => {
      if (kind === "keydown") keyed = performance.now();
      if (!event.target.closest?.(TAP)) unsent = true;
    }, true);
  }

  addEventListener("click", (event) => {
    if (!event.isTrusted || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const second = isSecondClick(event), target = event.target.closest?.(TAP);
    if (!target) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!second) afterSending(() => release(target));
  }, true);

  // The browser's Back and Forward wait too.
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType !== "traverse" || !event.cancelable || !(unsent && sender())) return;
    event.preventDefault();
    afterSending(() => navigation.traverseTo(event.destination.key).committed);
  });
})();
