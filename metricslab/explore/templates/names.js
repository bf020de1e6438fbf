/* Stock widgets leave out the names and states that a screen reader needs. Add them, and keep them current. */
const set = (element, attributes) =>
  Object.entries(attributes).forEach(([name, value]) => element?.setAttribute(name, value));

const name = (explorer) => {
  for (const control of explorer.querySelectorAll(".ml-control")) {
    const label = control.querySelector(".widget-label")?.textContent;
    const reading = control.querySelector(".widget-readout")?.textContent;
    set(control, { "data-lm-suppress-shortcuts": true });
    set(control.querySelector("[role=slider]"), { "aria-label": label, "aria-valuetext": reading });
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
