/* ipywidgets cannot set ARIA attributes or read a media query, so these lines do. Nothing else
   depends on them. `this` is the style element at the top of a widget. */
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
  const still = lab.querySelector(".km-still input");
  const wanted = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (still && wanted && !still.checked) still.click();
};
if (lab) {
  new MutationObserver(label).observe(lab, { childList: true, subtree: true });
  label();
}
