// A form that saves as one types would take its own earlier saves for someone else's.
// So a field that was touched here is struck from the form's record of what the page first showed.

document.addEventListener("input", ({ target }) => {
  const [, prefix = "", name] = target.name?.match(/^(.*-)?(.+)$/) ?? [];
  const seen = target.form?.elements[`${prefix}seen`];
  if (seen) seen.value = JSON.stringify({ ...JSON.parse(seen.value), [name]: undefined });
});
