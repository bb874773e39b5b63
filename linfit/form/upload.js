// A file chooser that looks at a file's size first. Sending too much would cut the connection
// to the kernel, and nobody would be told.

function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button"></button><input type="file" hidden>`;
  const [button, input] = el.children;
  button.textContent = model.get("label");
  button.style.width = "auto";
  button.onclick = () => input.click();
  model.on("change:file", () =>
    el.closest(".linfit-form")?.classList.toggle("linfit-loading", "name" in model.get("file")),
  );
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("limit");
    const content = fits ? new DataView(await file.arrayBuffer()) : null;
    model.set("file", { name: file.name, size: file.size, content });
    model.save_changes();
    input.value = ""; // so that choosing the same file again, once it is corrected, counts as a change
  };
}

export default { render };
