/* Stock widgets leave out the names and states that a screen reader and a keyboard need. Add them, and keep them current. */
const set = (element, attributes) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (element && element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
};

/* JupyterLab would take these keys to move between cells. Shift+Enter is still its own. */
const keepKey = (event) => {
  if (/^(Arrow.*|Home|End|Enter| )$/.test(event.key) && !event.shiftKey && !event.ctrlKey) event.stopPropagation();
};

const name = (explorer) => {
  for (const control of explorer.querySelectorAll(".ml-control")) {
    const label = control.querySelector(".widget-label")?.textContent;
    const reading = control.querySelector(".widget-readout")?.textContent;
    control.onkeydown = keepKey;
    control.dataset.group ??= Math.random();
    for (const radio of control.querySelectorAll("[type=radio]")) set(radio, { name: control.dataset.group });
    set(control.querySelector("[role=slider]"), { "aria-label": label, "aria-valuetext": reading });
    set(control.querySelector(".widget-readout"), { contenteditable: false });
    set(control.querySelector(".widget-radio-box"), { role: "radiogroup", "aria-label": label });
    set(control.querySelector(".widget-box"), { role: "group", "aria-label": label });
    for (const button of control.querySelectorAll("button")) {
      set(button, { "aria-pressed": button.classList.contains("mod-active") });
    }
  }
  set(explorer.querySelector(".ml-sentence"), { "aria-live": "polite", "aria-atomic": true });
};

const start = (tries) => {
  const explorer = this.closest(".ml-explorer");
  if (!explorer) return tries && setTimeout(start, 50, tries - 1);
  name(explorer);
  new MutationObserver(() => name(explorer)).observe(explorer, { subtree: true, childList: true });
};
start(200);
