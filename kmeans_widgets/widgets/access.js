/* What ipywidgets cannot do from Python: set ARIA attributes, read a media query, keep a control's
   keys, and see a file's size before it is sent. `this` is the style element at the top of a widget. */
const lab = this.closest(".km-lab");
const set = (element, name, value) => {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
};
const label = () => {
  lab.querySelectorAll(".km-narration").forEach((box) => set(box, "role", "status"));
  lab.querySelectorAll(".km-alert").forEach((box) => set(box, "role", "alert"));
  lab.querySelectorAll(".widget-slider").forEach((slider) => {
    const handle = slider.querySelector(".noUi-handle");
    if (!handle) return;
    set(handle, "aria-label", slider.querySelector("label").textContent);
    const readout = slider.querySelector(".widget-readout");
    set(readout, "tabindex", "-1");
    if (readout.textContent) set(handle, "aria-valuetext", readout.textContent);
  });
  lab.querySelectorAll(".km-picture").forEach((image) =>
    set(image, "alt", image.parentElement.textContent));
  const still = lab.querySelector(".km-still input");
  const wanted = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (still && wanted && !still.checked) still.click();
};
/* The upload button clicks a file input that is not in the page: catch it on its way. */
const guardUpload = (event) => {
  if (!event.target.closest(".km-upload")) return;
  const notice = lab.querySelector("[data-most]");
  const inputs = HTMLInputElement.prototype;
  const check = (change) => {
    notice.hidden = !(change.target.files[0]?.size > notice.dataset.most);
    if (!notice.hidden) change.stopImmediatePropagation();
  };
  inputs.click = function () {
    this.addEventListener("change", check, { capture: true, once: true });
    HTMLElement.prototype.click.call(this);
  };
  setTimeout(() => delete inputs.click);
};
/* Jupyter would take the arrows of a slider or a list to move between cells. It skips its shortcuts
   inside an element with this attribute, which is set key by key so that Ctrl+S and the rest work. */
const keepKeys = ({ target, key, ctrlKey, metaKey }) => {
  if (!target.matches?.(".km-lab :is(select, input, [tabindex]):not(button)")) return;
  const typed = target.matches("select") && (ctrlKey || metaKey ? key === "a" : key?.length === 1);
  target.toggleAttribute("data-lm-suppress-shortcuts", typed || /^Arrow/.test(key));
};
if (!window.kmKeepsKeys) window.addEventListener("keydown", (window.kmKeepsKeys = keepKeys), true);
if (lab) {
  lab.addEventListener("click", guardUpload, true);
  new MutationObserver(label).observe(lab, { childList: true, subtree: true });
  label();
}
