// This device's choices. They are kept with the sign-in, because Safari empties localStorage after a week away.

const { dataset } = document.body;
const chosen = JSON.parse(document.getElementById("preferences").textContent) || {};

// The first release kept them in localStorage.
export const preference = (name) => chosen[name] ?? localStorage.getItem(`turnwright.${name}`);

export function prefer(name, value) {
  chosen[name] = value;
  const request = { method: "POST", body: new URLSearchParams(chosen), headers: { "X-CSRFToken": dataset.token } };
  // If this fails, the choice still holds on this page, and goes along with the next one.
  fetch(dataset.prefer, { ...request, keepalive: true }).catch(() => {});
}
