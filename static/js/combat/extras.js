// Ticks an extra while its conditions are known to hold, until someone taps it, and shows what it then asks for.

const values = (form, name) => [...form.querySelectorAll(`[name="list:${name}"]:checked`)].map(({ value }) => value);

/** `when` is as in `Input.ticked_when`, for one target. */
function holds(when = [], situations) {
  if (when.includes("")) return !situations.some((each) => when.includes(`-${each}`));
  return situations.some((each) => when.includes(each));
}

export function updateExtras(form) {
  const [targets, situations] = [values(form, "targets"), values(form, "situation")];
  const group = form.querySelector("[data-ticked-when]");
  const known = JSON.parse(group?.dataset.tickedWhen ?? "{}");
  for (const tick of group?.querySelectorAll("input:not([data-by-hand])") ?? []) {
    const byTarget = known[tick.value];
    if (byTarget) tick.checked = ["*", ...targets].some((target) => holds(byTarget[target], situations));
  }
  const extras = values(form, "extras");
  for (const field of form.querySelectorAll("[data-only-with]")) {
    field.hidden = !JSON.parse(field.dataset.onlyWith).some((name) => extras.includes(name));
  }
}

// Before the form's own listener, which would tick it again.
document.addEventListener("input", ({ target }) => target.name === "list:extras" && target.toggleAttribute("data-by-hand", true), true);
document.addEventListener("reset", ({ target }) => target.querySelectorAll("[data-by-hand]").forEach((tick) => tick.removeAttribute("data-by-hand")));
